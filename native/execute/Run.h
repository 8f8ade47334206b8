// One dispatch or one draw, from its inputs to its Outcome.

#ifndef DXSTEP_EXECUTE_RUN_H
#define DXSTEP_EXECUTE_RUN_H

#include "execute/machine/Machine.h"

namespace dxstep::exec {

/// A shader, and how to run it.
struct Shading {
  const Program *Code;
  Settings Asked;
};

/// \p Stages is a compute shader, or a vertex shader, a pixel shader or both.
/// The first is the one that is asked about. It fails if the inputs cannot be
/// bound; what goes wrong later is in the Outcome.
llvm::Expected<Outcome> run(llvm::ArrayRef<Shading> Stages,
                            const Pipeline &Inputs);

} // namespace dxstep::exec

#endif
