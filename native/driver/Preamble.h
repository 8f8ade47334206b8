// Reading headers is most of a shader's time in Clang. So the command "prepare"
// does a part of the front end's work and stops, and the host keeps a copy of
// the engine's memory, from which the next part or a run starts. The parts are
// Clang's own headers, the #includes that the source begins with, and the
// making of the code generator.

#ifndef DXSTEP_DRIVER_PREAMBLE_H
#define DXSTEP_DRIVER_PREAMBLE_H

#include "frontend/Frontend.h"
#include "llvm/IR/LLVMContext.h"

namespace dxstep {

/// A front end that has done some of those parts.
struct Preamble {
  llvm::LLVMContext Context;
  std::unique_ptr<Hooks> Extra;
  std::unique_ptr<Frontend> Clang;
  /// What Clang has said of the user's headers.
  std::vector<Diagnostic> Said;
  /// Where its diagnostics go.
  Frontend::Reporter Report;
};

/// Null if the host keeps none, or if the input or the options rule one out.
/// The host may start the command over, so call this before sending anything.
Preamble *findPreamble(const Options &Opts, bool Extended, bool Located,
                       Host &H);

} // namespace dxstep

#endif
