// Ways round two faults of the back end: it refuses every operation in a vertex
// shader, and its printer crashes on a sampler.

#ifndef DXSTEP_EXTENSIONS_STAGES_STAGES_H
#define DXSTEP_EXTENSIONS_STAGES_STAGES_H

#include "support/Hooks.h"

namespace dxstep {

bool isVertexShader(const llvm::Module &M);
void borrowGeometryStage(llvm::Module &M);
void restoreVertexStage(llvm::Module &M);

bool hasSamplers(const llvm::Module &M);
std::unique_ptr<llvm::Pass> createSamplerDescriber();

} // namespace dxstep

#endif
