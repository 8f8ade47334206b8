// Cheap summaries of IR, which tell when printing it again can be skipped.
// They hash addresses, so they only compare states of one module.

#ifndef DXSTEP_PIPELINE_FINGERPRINT_H
#define DXSTEP_PIPELINE_FINGERPRINT_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"

namespace dxstep {

/// Covers the attributes, blocks and instructions of \p F.
uint64_t fingerprintBody(const llvm::Function &F);

/// Covers all but the bodies: globals, prototypes and named metadata.
uint64_t fingerprintGlobals(const llvm::Module &M);

/// What functions add to the numbered lists that are printed outside them:
/// struct types, attribute groups and metadata, in the order of first use.
struct References {
  llvm::SmallSetVector<const llvm::StructType *, 4> Types;
  llvm::SmallSetVector<llvm::AttributeSet, 4> Groups;
  llvm::SmallSetVector<const llvm::MDNode *, 4> Metadata;

  References() = default;
  explicit References(const llvm::Function &F);
};

/// Covers what can change behind an address that stays: the operands of
/// metadata, the names of types and globals, and the target.
uint64_t fingerprintContents(const llvm::Module &M, const References &Used);

} // namespace dxstep

#endif
