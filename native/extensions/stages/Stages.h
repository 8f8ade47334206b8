// Ways round two faults of the back end: it refuses every operation in a vertex
// shader, and its printer crashes on a sampler.

#ifndef DXSTEP_EXTENSIONS_STAGES_STAGES_H
#define DXSTEP_EXTENSIONS_STAGES_STAGES_H

#include "support/Hooks.h"

namespace dxstep {

std::unique_ptr<Hooks> createStageRepairs();

} // namespace dxstep

#endif
