// The resource types and operations that LLVM lacks, and ways round its
// failures on those it has.

#ifndef DXSTEP_EXTENSIONS_RESOURCES_RESOURCES_H
#define DXSTEP_EXTENSIONS_RESOURCES_RESOURCES_H

#include "support/Hooks.h"

namespace dxstep {

std::unique_ptr<Hooks> createResourceExtension();

} // namespace dxstep

#endif
