// The shader flags, and the bits that hold them.

#ifndef DXSTEP_DXIL_FLAGS_H
#define DXSTEP_DXIL_FLAGS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace dxstep {

enum class Flag : uint8_t {
#define SHADER_FEATURE_FLAG(FeatureBit, ModuleBit, Name, Text) Name,
#define DXIL_MODULE_FLAG(ModuleBit, Name, Text) Name,
#include "llvm/BinaryFormat/DXContainerConstants.def"
};

/// The two words that flags are kept in: the entry point's, and SFI0's.
struct FlagMasks {
  uint64_t Module = 0;
  uint64_t Features = 0;

  /// Adds the feature bits that follow from a module's bits.
  static FlagMasks fromModule(uint64_t Module);

  void add(Flag F);
  bool has(Flag F) const;
  FlagMasks &operator|=(FlagMasks Other) {
    Module |= Other.Module;
    Features |= Other.Features;
    return *this;
  }
  bool operator==(const FlagMasks &) const = default;
};

struct FlagInfo {
  Flag ID;
  const char *Name;
  /// -1 where the flag has no bit in that word.
  int ModuleBit;
  int FeatureBit;
};

/// Every flag, by module bit.
llvm::ArrayRef<FlagInfo> allFlags();

struct ImpliedFlag {
  Flag ID;
  llvm::StringRef Cause;
};

/// The flags that \p I needs by DXC's rules and that LLVM leaves out. An
/// extended run sets them; a stock run does not. Those of an entry point as a
/// whole count as its `ret` instruction's. For IR before dxil-op-lower.
llvm::SmallVector<ImpliedFlag, 2> impliedFlags(const llvm::Instruction &I);

} // namespace dxstep

#endif
