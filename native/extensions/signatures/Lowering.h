// The passes that take a wrapper's loads and stores to DXIL.

#ifndef DXSTEP_EXTENSIONS_SIGNATURES_LOWERING_H
#define DXSTEP_EXTENSIONS_SIGNATURES_LOWERING_H

#include "extensions/signatures/Signatures.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxstep {

/// Before the optimizer: turns the placeholders into LLVM's intrinsics, and
/// attaches the signatures to their entry functions.
void recordSignatures(llvm::Module &M, llvm::ArrayRef<WrappedEntry> Entries);

/// EvaluateAttribute* and GetAttributeAtVertex are split into scalars before
/// the optimizer, and become placeholders after it.
bool hasEvaluations(llvm::Module &M);
void splitEvaluations(llvm::Module &M);
void lowerEvaluations(llvm::Module &M);

/// Before dxil-op-lower: turns the intrinsics into DXIL operations.
void lowerAccesses(llvm::Module &M);

/// After it: moves the signatures and the stage's state to dx.entryPoints.
void listSignatures(llvm::Module &M);

} // namespace dxstep

#endif
