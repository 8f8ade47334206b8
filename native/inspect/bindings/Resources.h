// A resource as a row of the bindings table.

#ifndef DXSTEP_INSPECT_BINDINGS_RESOURCES_H
#define DXSTEP_INSPECT_BINDINGS_RESOURCES_H

#include "dxil/Resources.h"
#include "llvm/Support/JSON.h"

namespace dxstep {

llvm::json::Object toJSON(const Resource &R);

} // namespace dxstep

#endif
