// Turns an unpadded offset into a cbuffer's member into the real one.

#ifndef DXSTEP_UPGRADE_CBUFFERADDRESS_H
#define DXSTEP_UPGRADE_CBUFFERADDRESS_H

#include "upgrade/CBufferShapes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/ValueHandle.h"

namespace dxstep::upgrade {

/// A number of bytes: Constant, plus Index / Divisor * Scale for each term.
struct Offset {
  struct Term {
    /// It may be a load that is itself replaced.
    llvm::WeakTrackingVH Index;
    int64_t Scale;
    int64_t Divisor = 1;
  };

  int64_t Constant = 0;
  llvm::SmallVector<Term, 2> Terms;

  /// Adds the unpadded offset of \p GEP; false if that is not a plain sum.
  bool add(const llvm::GEPOperator &GEP, Shapes &Known);
};

/// The scalar or vector that an offset points into.
struct Address {
  const Shape *Leaf;
  /// The real offset of the leaf in the member.
  Offset Start;
  /// Bytes into the leaf.
  Offset Within;

  /// Nothing if \p Unpadded is in padding, or may be in different leaves.
  static std::optional<Address> find(const Shape &Member, Offset Unpadded,
                                     const llvm::DataLayout &Old);

  /// Emits a pointer to \p Bytes past the start of the leaf.
  llvm::Value *emit(llvm::IRBuilder<> &Builder, llvm::Value *Member,
                    int64_t Bytes) const;
};

} // namespace dxstep::upgrade

#endif
