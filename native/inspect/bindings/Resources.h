// A resource as a row of the bindings table, or of the heaps'.

#ifndef DXSTEP_INSPECT_BINDINGS_RESOURCES_H
#define DXSTEP_INSPECT_BINDINGS_RESOURCES_H

#include "api/Bindings.h"
#include "api/Declarations.h"
#include "api/Heap.h"
#include "dxil/Resources.h"
#include "inspect/Snapshot.h"

namespace dxstep {

api::ResourceClass describeClass(llvm::dxil::ResourceClass Class);
api::Binding describeBinding(const Resource &R, api::Declared Place = {});

/// \p Declared may be null.
api::HeapAccess describeHeapAccess(const Resource &R,
                                   const api::Declaration *Declared,
                                   const Snapshot &Step);

} // namespace dxstep

#endif
