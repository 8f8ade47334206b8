// Constant buffers of LLVM 21, whose offsets stood beside their type.
//
//   target("dx.CBuffer", target("dx.Layout", <{[2 x float], i32}>, 24, 0, 20))
//   load float, (getelementptr i8, @array, 4)
// becomes
//   target("dx.CBuffer", <{<{[1 x <{float, Padding 12}>], float}>, i32}>)
//   load float, (getelementptr i8, @array, 16)

#ifndef DXSTEP_UPGRADE_CBUFFERS_H
#define DXSTEP_UPGRADE_CBUFFERS_H

#include "input/Places.h"

namespace dxstep::upgrade {

/// Whether !hlsl.cbs lists a dx.Layout. The type alone is no sign of age: the
/// back end still reads its size.
bool hasOldCBuffers(const llvm::Module &M);

/// \p Old is the layout that the offsets were written for; the new types suit
/// the module's own. Returns whether anything changed.
llvm::Expected<bool> upgradeCBuffers(llvm::Module &M,
                                     const llvm::DataLayout &Old, Places &Where,
                                     std::vector<Diagnostic> &Warnings);

} // namespace dxstep::upgrade

#endif
