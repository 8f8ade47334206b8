// A cbuffer as the tables give it, with the rule that placed each member.

#ifndef DXSTEP_INSPECT_CBUFFERS_DESCRIBE_H
#define DXSTEP_INSPECT_CBUFFERS_DESCRIBE_H

#include "inspect/Snapshot.h"
#include "inspect/cbuffers/Loads.h"

namespace dxstep {

/// The rules that place members: a cbuffer's, or those of C.
enum class Packing : uint8_t { Rows, Natural };

api::CBuffer describeCBuffer(const CBufferLayout &Layout,
                             llvm::ArrayRef<CBufferLoad> Loads,
                             const Snapshot &Step,
                             Packing Rules = Packing::Rows);

api::CBufferValue describeValue(const Member &Part, Packing Rules);

} // namespace dxstep

#endif
