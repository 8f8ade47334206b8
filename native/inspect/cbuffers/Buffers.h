// The layouts of a step's structured and byte-address buffers.

#ifndef DXSTEP_INSPECT_CBUFFERS_BUFFERS_H
#define DXSTEP_INSPECT_CBUFFERS_BUFFERS_H

#include "api/Buffers.h"
#include "inspect/StepView.h"

namespace dxstep {

struct BufferLayouts {
  std::vector<api::BufferLayout> Structured, ByteAddress;
};

BufferLayouts describeBuffers(const StepView &Step,
                              const DeclarationIndex &Declared);

} // namespace dxstep

#endif
