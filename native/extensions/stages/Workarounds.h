// Ways round faults of the back end. It refuses operations in stages that have
// them, it misreads some root signatures, and its printer crashes on a sampler.

#ifndef DXSTEP_EXTENSIONS_STAGES_WORKAROUNDS_H
#define DXSTEP_EXTENSIONS_STAGES_WORKAROUNDS_H

#include "support/Hooks.h"
#include "llvm/TargetParser/Triple.h"

namespace dxstep {

/// The stage that \p M must pose as for dxil-op-lower.
llvm::Triple::EnvironmentType loweringStage(const llvm::Module &M);
bool borrowsStage(const llvm::Module &M);
/// Gives the stage that \p M had.
llvm::Triple::EnvironmentType
exchangeStage(llvm::Module &M, llvm::Triple::EnvironmentType Stage);

bool checksRootSignature(const llvm::Module &M);
std::unique_ptr<llvm::Pass> createRootExchange();

bool hasSamplers(const llvm::Module &M);
std::unique_ptr<llvm::Pass> createSamplerDescriber();

} // namespace dxstep

#endif
