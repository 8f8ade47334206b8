// The state of a stage, in HLSL's words.

#ifndef DXSTEP_INSPECT_SIGNATURES_STATE_H
#define DXSTEP_INSPECT_SIGNATURES_STATE_H

#include "api/Signatures.h"
#include "dxil/StageState.h"

namespace dxstep {

/// Nothing for a stage that has no state.
std::optional<api::StageState> describeState(const StageState &State);

} // namespace dxstep

#endif
