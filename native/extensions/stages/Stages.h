// What the stages of a pipeline have in common. Each one that LLVM lacks has a
// folder here.

#ifndef DXSTEP_EXTENSIONS_STAGES_STAGES_H
#define DXSTEP_EXTENSIONS_STAGES_STAGES_H

#include "extensions/signatures/Signatures.h"

namespace dxstep {

bool planStage(EntryPlan &Plan);

/// Declares the stages' types and intrinsics.
std::unique_ptr<Hooks> createStageHooks();

/// For the control points of a patch and the vertices of a primitive.
bool readsVertices(llvm::ArrayRef<WrappedEntry> Entries);
void replaceVertexLoads(llvm::Module &M, llvm::ArrayRef<WrappedEntry> Entries);

bool isGraphicsShader(const llvm::Module &M);
/// Writes dx.viewIdState.
void recordDependences(llvm::Module &M);

} // namespace dxstep

#endif
