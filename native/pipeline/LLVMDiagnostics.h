// Sends what LLVM's passes report to a Recorder.

#ifndef DXSTEP_PIPELINE_LLVMDIAGNOSTICS_H
#define DXSTEP_PIPELINE_LLVMDIAGNOSTICS_H

#include "pipeline/Recorder.h"

namespace dxstep {

/// A fatal error that LLVM blames on the input becomes a diagnostic and stops
/// the run. Any other stays a crash.
void forwardDiagnostics(llvm::LLVMContext &Context, Recorder &To);

} // namespace dxstep

#endif
