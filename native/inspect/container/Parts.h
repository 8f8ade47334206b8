// What is in the parts of a container.

#ifndef DXSTEP_INSPECT_CONTAINER_PARTS_H
#define DXSTEP_INSPECT_CONTAINER_PARTS_H

#include "api/Container.h"
#include "dxil/Container.h"

namespace dxstep {

/// Fails if a part that LLVM has a reader for is damaged.
llvm::Error checkParts(const Container &C);

api::ContainerTable describeContainer(const Container &C);

} // namespace dxstep

#endif
