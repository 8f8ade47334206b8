// Root signatures, from metadata or from a container.

#ifndef DXSTEP_DXIL_ROOTSIGNATURE_H
#define DXSTEP_DXIL_ROOTSIGNATURE_H

#include "llvm/ADT/Enum.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/DXILABI.h"
#include "llvm/TargetParser/Triple.h"

namespace llvm::mcdxbc {
struct RootSignatureDesc;
} // namespace llvm::mcdxbc

namespace dxstep {

/// The names of the bits of \p Flags, from one of LLVM's tables.
template <typename Names>
std::vector<std::string> nameFlags(uint32_t Flags, Names Table) {
  std::vector<std::string> Set;
  for (const auto &Entry : Table)
    if (Flags & llvm::to_underlying(Entry.value()))
      Set.push_back(Entry.name().str());
  return Set;
}

/// Registers that a root signature provides.
struct RootRange {
  llvm::dxil::ResourceClass Class;
  uint32_t Space;
  uint32_t Register;
  /// UINT32_MAX for an unbounded range.
  uint32_t Count = 1;
  /// Flags, and the other settings that are worth a look.
  std::vector<std::string> Settings;
};

/// A root parameter, or a static sampler.
struct RootSlot {
  /// Empty for a static sampler.
  std::optional<llvm::dxbc::RootParameterType> Type;
  llvm::dxbc::ShaderVisibility Visibility;
  /// Its share of the root signature's 64 words.
  uint32_t Words = 0;
  std::vector<RootRange> Ranges;
};

struct RootSignature {
  /// Empty for one that stands alone.
  std::string Entry;
  llvm::Triple::EnvironmentType Stage = llvm::Triple::UnknownEnvironment;
  uint32_t Version = 0;
  uint32_t Flags = 0;
  std::vector<RootSlot> Slots;
  /// As an RTS0 part holds it.
  std::string Bytes;
};

std::string writeRootSignature(llvm::mcdxbc::RootSignatureDesc &Parsed);

/// Reads an RTS0 part.
llvm::Expected<RootSignature> readRootSignature(llvm::StringRef Part);

/// The valid ones of dx.rootsignatures.
std::vector<RootSignature> readRootSignatures(llvm::Module &M);

} // namespace dxstep

#endif
