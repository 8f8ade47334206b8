// Moves the reads of an older cbuffer's member to their real offsets.
//
//   @a = external addrspace(2) global [3 x float]
//   %p = getelementptr [3 x float], ptr addrspace(2) @a, i32 0, i32 %i
// becomes
//   %p = getelementptr <{float, Padding 12}>, ptr addrspace(2) @a, i32 %i
//
// A read of more than one scalar or vector, such as a memcpy, is taken apart,
// because its bytes are no longer side by side.

#ifndef DXSTEP_UPGRADE_CBUFFERACCESS_H
#define DXSTEP_UPGRADE_CBUFFERACCESS_H

#include "input/Places.h"
#include "upgrade/CBufferShapes.h"

namespace dxstep::upgrade {

llvm::Error upgradeAccesses(llvm::GlobalVariable &Member, const Shape &S,
                            Shapes &Known, Places &Where);

} // namespace dxstep::upgrade

#endif
