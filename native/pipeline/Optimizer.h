// Runs passes of LLVM's new pass manager, each as a step.

#ifndef DXSTEP_PIPELINE_OPTIMIZER_H
#define DXSTEP_PIPELINE_OPTIMIZER_H

#include "pipeline/Session.h"

namespace dxstep {

class Frontend;

/// Runs the pipeline that Clang builds.
void runClangOptimizer(llvm::Module &M, Frontend &Clang, Session &S);

/// Runs \p Passes, each written as for `opt -passes`.
void runPasses(llvm::Module &M, llvm::ArrayRef<std::string> Passes, Session &S);

/// Fails with LLVM's reason if \p Pass is no pass or pipeline.
llvm::Error checkPass(llvm::StringRef Pass, llvm::TargetMachine &Target);

} // namespace dxstep

#endif
