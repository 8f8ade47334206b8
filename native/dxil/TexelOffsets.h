// The offsets of a texture's samples and loads, in IR that is not lowered yet.

#ifndef DXSTEP_DXIL_TEXELOFFSETS_H
#define DXSTEP_DXIL_TEXELOFFSETS_H

#include "llvm/IR/Instruction.h"

namespace dxstep {

/// The offsets of \p I that are no constants, as they must be before shader
/// model 6.7. A gather may always compute its own, and has none here.
llvm::SmallVector<llvm::Value *, 3> variableOffsets(const llvm::Instruction &I);

} // namespace dxstep

#endif
