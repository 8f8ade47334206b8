// Runs LLVM's DirectX back end, each pass as a step.

#ifndef DXSTEP_PIPELINE_BACKEND_H
#define DXSTEP_PIPELINE_BACKEND_H

#include "pipeline/Session.h"

namespace dxstep {

/// Null unless \p T is a DirectX triple.
std::unique_ptr<llvm::TargetMachine> createTarget(const llvm::Triple &T,
                                                  unsigned OptLevel);

/// A target for questions whose answer does not depend on the triple.
std::unique_ptr<llvm::TargetMachine> createDefaultTarget();

/// The passes that write a container, in LLVM's order.
std::vector<std::string> backendPassNames(llvm::TargetMachine &Target);

/// Runs the whole back end, or else \p Chosen of its passes in the order given.
/// Writes the files "container" and "listing" if it gets to their writers.
void runBackend(llvm::Module &M,
                std::optional<llvm::ArrayRef<std::string>> Chosen, Session &S);

} // namespace dxstep

#endif
