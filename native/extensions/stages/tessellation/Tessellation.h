// Hull and domain shaders: patches of control points, and their constants.

#ifndef DXSTEP_EXTENSIONS_STAGES_TESSELLATION_TESSELLATION_H
#define DXSTEP_EXTENSIONS_STAGES_TESSELLATION_TESSELLATION_H

#include "extensions/signatures/Signatures.h"

namespace dxstep {

bool planHull(EntryPlan &Plan);
bool planDomain(EntryPlan &Plan);

} // namespace dxstep

#endif
