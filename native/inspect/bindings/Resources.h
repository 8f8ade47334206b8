// A resource as a row of the bindings table, or of the heaps'.

#ifndef DXSTEP_INSPECT_BINDINGS_RESOURCES_H
#define DXSTEP_INSPECT_BINDINGS_RESOURCES_H

#include "api/Bindings.h"
#include "api/Declarations.h"
#include "api/Heap.h"
#include "dxil/Resources.h"
#include "inspect/StepView.h"

namespace dxstep {

api::ResourceClass describeClass(llvm::dxil::ResourceClass Class);

/// Null if there is none. Resources in two namespaces may have one name.
const api::Declaration *findDeclaration(const DeclarationIndex &Declared,
                                        const Resource &R);

/// In these two, \p Declared may be null.
api::Binding describeBinding(const Resource &R,
                             const api::Declaration *Declared = nullptr);
api::HeapAccess describeHeapAccess(const Resource &R,
                                   const api::Declaration *Declared,
                                   const Snapshot &Step);

} // namespace dxstep

#endif
