// One thread's accesses as a person reads them, with each value in the type
// that the source declares for its bytes.

#ifndef DXSTEP_EXECUTE_ACCESSES_H
#define DXSTEP_EXECUTE_ACCESSES_H

#include "api/Bindings.h"
#include "api/CBuffers.h"
#include "api/Execution.h"
#include "execute/machine/Memory.h"

namespace dxstep::exec {

/// What the run knows of its resources. Lowered IR has lost their types.
struct ResourceTypes {
  llvm::ArrayRef<api::Binding> Bindings;
  llvm::ArrayRef<api::CBuffer> CBuffers;
};

std::vector<api::Access> describeAccesses(
    llvm::ArrayRef<Access> Accesses, const ResourceTypes &Types,
    llvm::function_ref<api::Place(const llvm::Instruction *)> PlaceOf);

} // namespace dxstep::exec

#endif
