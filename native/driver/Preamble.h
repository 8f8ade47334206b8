// Reading hlsl.h is most of a small shader's time. So the command "prepare"
// reads it for one set of options and stops, and the host keeps a copy of the
// engine's memory from which later runs with those options start.

#ifndef DXSTEP_DRIVER_PREAMBLE_H
#define DXSTEP_DRIVER_PREAMBLE_H

#include "frontend/Frontend.h"
#include "llvm/IR/LLVMContext.h"

namespace dxstep {

/// A front end that has read the headers and none of the user's files.
struct Preamble {
  llvm::LLVMContext Context;
  std::unique_ptr<Hooks> Extra;
  std::unique_ptr<Frontend> Clang;
  /// Where Clang's diagnostics go.
  Frontend::Reporter Report;
};

/// Null if the host keeps none, or if the options or the files rule one out.
/// The host may start the command over, so call this before sending anything.
Preamble *findPreamble(const Options &Opts, bool Extended, bool Located,
                       Host &H);

} // namespace dxstep

#endif
