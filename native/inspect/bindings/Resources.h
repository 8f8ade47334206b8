// A resource as a row of the bindings table.

#ifndef DXSTEP_INSPECT_BINDINGS_RESOURCES_H
#define DXSTEP_INSPECT_BINDINGS_RESOURCES_H

#include "api/Bindings.h"
#include "dxil/Resources.h"

namespace dxstep {

api::ResourceClass describeClass(llvm::dxil::ResourceClass Class);
api::Binding describeBinding(const Resource &R, api::Declared Place = {});

} // namespace dxstep

#endif
