// The analyses for one of LLVM's function passes that runs outside a pipeline.

#ifndef DXSTEP_SUPPORT_ANALYSES_H
#define DXSTEP_SUPPORT_ANALYSES_H

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassInstrumentation.h"

namespace dxstep {

/// Each is computed only if the pass asks for it.
inline void addFunctionAnalyses(llvm::FunctionAnalysisManager &Analyses) {
  Analyses.registerPass([] { return llvm::PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return llvm::TargetIRAnalysis(); });
  Analyses.registerPass([] { return llvm::AssumptionAnalysis(); });
  Analyses.registerPass([] { return llvm::DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return llvm::PostDominatorTreeAnalysis(); });
}

} // namespace dxstep

#endif
