// A DXContainer: its parts, and the modules in them.

#ifndef DXSTEP_DXIL_CONTAINER_H
#define DXSTEP_DXIL_CONTAINER_H

#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/IR/Module.h"

namespace dxstep {

struct ContainerPart {
  llvm::StringRef Name;
  /// Of the part's header, in the container.
  uint32_t Offset = 0;
  llvm::StringRef Data;
};

/// A part that holds bitcode: DXIL, ILDB or STAT.
struct Program {
  llvm::dxbc::ProgramHeader Header;
  llvm::StringRef Bitcode;

  static llvm::Expected<Program> read(const ContainerPart &Part);
  /// LLVM forgets what DXIL's pointers point to. With \p KeepPointees, a
  /// parameter has that type as `byref`, and an undef pointer in metadata
  /// becomes an undef of that type. Each line of IR stays where it was.
  llvm::Expected<std::unique_ptr<llvm::Module>>
  parse(llvm::LLVMContext &Context, bool KeepPointees = false) const;
};

/// Points into the bytes that it was read from.
struct Container {
  llvm::dxbc::Header Header;
  std::vector<ContainerPart> Parts;

  /// Checks that the parts lie within the file, and nothing in them.
  static llvm::Expected<Container> read(llvm::StringRef Bytes);
  /// The bytes of a container with this header and these parts.
  std::string write() const;
  const ContainerPart *find(llvm::StringRef Name) const;
  /// The SFI0 part's value.
  std::optional<uint64_t> features() const;
};

} // namespace dxstep

#endif
