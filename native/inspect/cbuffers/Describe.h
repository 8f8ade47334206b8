// A cbuffer as the tables give it, with the rule that placed each member.

#ifndef DXSTEP_INSPECT_CBUFFERS_DESCRIBE_H
#define DXSTEP_INSPECT_CBUFFERS_DESCRIBE_H

#include "inspect/Snapshot.h"
#include "inspect/cbuffers/Loads.h"

namespace dxstep {

api::CBuffer describeCBuffer(const CBufferLayout &Layout,
                             llvm::ArrayRef<CBufferLoad> Loads,
                             const Snapshot &Step);

} // namespace dxstep

#endif
