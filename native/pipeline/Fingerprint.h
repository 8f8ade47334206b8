// Cheap summaries of IR, which tell when printing it again can be skipped.
// They hash addresses, so they only compare states of one module.

#ifndef DXSTEP_PIPELINE_FINGERPRINT_H
#define DXSTEP_PIPELINE_FINGERPRINT_H

#include "llvm/IR/Module.h"

namespace dxstep {

/// Covers the blocks and instructions of \p F.
uint64_t fingerprintBody(const llvm::Function &F);

/// Covers all but the bodies: globals, prototypes and named metadata.
uint64_t fingerprintGlobals(const llvm::Module &M);

/// Covers what \p F's body adds to the numbered lists that are printed outside
/// it: struct types, attribute groups and metadata.
uint64_t fingerprintReferences(const llvm::Function &F);

} // namespace dxstep

#endif
