// Puts an RDAT part into words.

#ifndef DXSTEP_INSPECT_CONTAINER_RUNTIMEDATA_H
#define DXSTEP_INSPECT_CONTAINER_RUNTIMEDATA_H

#include "llvm/Support/Error.h"
#include <vector>

namespace dxstep {

/// A line for each function, resource and subobject.
llvm::Expected<std::vector<std::string>>
describeRuntimeData(llvm::StringRef Part);

} // namespace dxstep

#endif
