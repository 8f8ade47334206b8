// A root signature, matched to the bindings.

#ifndef DXSTEP_INSPECT_CONTAINER_ROOTSIGNATURE_H
#define DXSTEP_INSPECT_CONTAINER_ROOTSIGNATURE_H

#include "api/Container.h"
#include "dxil/Resources.h"
#include "dxil/RootSignature.h"

namespace dxstep {

bool isVisible(const RootSlot &Slot, llvm::Triple::EnvironmentType Stage);

api::RootSignature describeRootSignature(const RootSignature &Root,
                                         llvm::ArrayRef<Resource> Resources);

} // namespace dxstep

#endif
