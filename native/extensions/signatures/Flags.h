// The shader flags that follow from an entry point's inputs and outputs.

#ifndef DXSTEP_EXTENSIONS_SIGNATURES_FLAGS_H
#define DXSTEP_EXTENSIONS_SIGNATURES_FLAGS_H

#include "extensions/operations/Operations.h"

namespace dxstep {

/// Those of the read of a system value. Those of the entry point as a whole
/// count as its `ret` instruction's. For IR before dxil-op-lower.
llvm::SmallVector<ImpliedFlag, 2> signatureFlags(const llvm::Instruction &I);

} // namespace dxstep

#endif
