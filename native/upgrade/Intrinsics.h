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

namespace dxstep::upgrade {

/// The release that \p F belongs to, if it is an llvm.dx intrinsic that this
/// LLVM does not have.
std::optional<Release> dateIntrinsic(const llvm::Function &F);

/// Rewrites the calls of a function that dateIntrinsic() dated, and erases it.
/// Fails for one that has no equivalent.
llvm::Error upgradeIntrinsic(llvm::Function &F, Places &Where,
                             std::vector<Diagnostic> &Warnings);

} // namespace dxstep::upgrade

#endif
