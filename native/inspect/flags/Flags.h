// Shader flags, what each means, and what causes it by LLVM's rules.

#ifndef DXSTEP_INSPECT_FLAGS_FLAGS_H
#define DXSTEP_INSPECT_FLAGS_FLAGS_H

#include "dxil/FlagCauses.h"
#include "llvm/ADT/MapVector.h"

namespace dxstep {

struct FlagNote {
  const char *Meaning;
  /// What a device must support; null for a flag that asks for nothing.
  const char *Device;
  /// When DXC sets it, to follow "DXC sets it when".
  const char *DXCRule;
};

FlagNote describeFlag(Flag F);

struct AnalysedFlags {
  FlagMasks Combined;
  llvm::MapVector<const llvm::Function *, FlagMasks> Functions;
  std::vector<Cause> Causes;
};

/// Runs LLVM's analysis on a module that is not lowered, and finds the causes.
AnalysedFlags analyseFlags(llvm::Module &M, const ResourceTable &Resources);

} // namespace dxstep

#endif
