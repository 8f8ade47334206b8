// Turns a shader's inputs and what it made of them into a test's pipeline.

#ifndef DXSTEP_EXECUTE_INPUTS_EXPECT_H
#define DXSTEP_EXECUTE_INPUTS_EXPECT_H

#include "execute/inputs/Pipeline.h"

namespace dxstep::exec {

/// \p Inputs in YAML, with `Results` that expect the UAVs to end as in
/// \p After. A buffer that has more than one right content is left out.
std::string expectResults(Pipeline Inputs, Pipeline &After,
                          llvm::StringRef Entry);

} // namespace dxstep::exec

#endif
