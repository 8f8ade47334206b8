// Calls of older llvm.dx intrinsics.
//
//   %h = call T @llvm.dx.handle.fromBinding(i32 0, i32 1, i32 4, i32 %i, i1
//   true) %v = call float @llvm.dx.typedBufferLoad(T %h, i32 0)
// becomes
//   %n = call i32 @llvm.dx.resource.nonuniformindex(i32 %i)
//   %h = call T @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 4, i32
//   %n,
//                                                   ptr null)
//   %l = call {float, i1} @llvm.dx.resource.load.typedbuffer(T %h, i32 0)
//   %v = extractvalue {float, i1} %l, 0

#ifndef DXSTEP_UPGRADE_INTRINSICS_H
#define DXSTEP_UPGRADE_INTRINSICS_H

#include "input/Places.h"
#include "upgrade/Release.h"
#include "llvm/IR/Instructions.h"

namespace dxstep::upgrade {

/// Whether \p Name, with any suffix, is one that the upgrade knows.
bool isOlderName(llvm::StringRef Name);

/// The release that \p F belongs to, if it is an older llvm.dx intrinsic.
std::optional<Release> dateIntrinsic(const llvm::Function &F);

/// Whether \p F is a call's llvm.dx intrinsic that neither this LLVM nor the
/// upgrade knows. LLVM accepts one that is declared, so it is no sign of age.
bool isUnknownIntrinsic(const llvm::Function &F);

/// Rewrites the calls of an older or unknown intrinsic, and erases it. Fails
/// for one that has no equivalent.
llvm::Error upgradeIntrinsic(llvm::Function &F, Places &Where,
                             std::vector<Diagnostic> &Warnings);

/// Loads and stores of a ByteAddressBuffer that have an offset beside their
/// index. That operand must now be poison.
llvm::SmallVector<llvm::CallInst *> findByteOffsets(llvm::Module &M);

/// Adds the offset of such a call to its index.
void foldByteOffset(llvm::CallInst &Call);

/// Gives each variable index into a buffer's element a getelementptr of its
/// own: the back end now scales an index by the whole source type. Returns
/// whether there was any.
bool splitElementIndices(llvm::Module &M);

} // namespace dxstep::upgrade

#endif
