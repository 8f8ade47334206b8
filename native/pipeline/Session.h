// What the parts of one run share.

#ifndef DXSTEP_PIPELINE_SESSION_H
#define DXSTEP_PIPELINE_SESSION_H

#include "pipeline/Continuation.h"
#include "llvm/Target/TargetMachine.h"

namespace dxstep {

struct Session {
  const Options &Opts;
  Host &H;
  Hooks &Extra;
  Recorder &Run;
  Continuation &Edit;
  /// False runs LLVM's passes with nothing of ours between them, and no steps.
  bool Observed = true;
  /// Null for a module of another target than DirectX.
  std::unique_ptr<llvm::TargetMachine> Target;
};

} // namespace dxstep

#endif
