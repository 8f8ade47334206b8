// The layouts of a step's structured and byte-address buffers.

#ifndef DXSTEP_INSPECT_CBUFFERS_BUFFERS_H
#define DXSTEP_INSPECT_CBUFFERS_BUFFERS_H

#include "api/Buffers.h"
#include "inspect/StepView.h"
#include "inspect/cbuffers/Layout.h"

namespace dxstep {

struct BufferLayouts {
  std::vector<api::BufferLayout> Structured, ByteAddress;
};

/// The T of a type of structured buffer.
struct AnnotatedElement {
  llvm::dxil::ResourceClass Class;
  Member Layout;
};

/// Those in dx.typeAnnotations, which DXC writes.
std::vector<AnnotatedElement> readAnnotatedElements(const llvm::Module &M);

BufferLayouts describeBuffers(const StepView &Step,
                              const DeclarationIndex &Declared,
                              llvm::ArrayRef<AnnotatedElement> Annotated);

} // namespace dxstep

#endif
