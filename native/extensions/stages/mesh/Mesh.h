// Mesh shaders, and the amplification shaders that launch them.

#ifndef DXSTEP_EXTENSIONS_STAGES_MESH_MESH_H
#define DXSTEP_EXTENSIONS_STAGES_MESH_MESH_H

#include "extensions/signatures/Signatures.h"

namespace dxstep {

bool planMesh(EntryPlan &Plan);
bool planAmplification(EntryPlan &Plan);

bool hasMeshOutputs(llvm::ArrayRef<WrappedEntry> Entries);
void replaceMeshOutputs(llvm::Module &M, llvm::ArrayRef<WrappedEntry> Entries);

bool hasMeshPayloads(llvm::Module &M, llvm::ArrayRef<WrappedEntry> Entries);
void replaceMeshPayloads(llvm::Module &M, llvm::ArrayRef<WrappedEntry> Entries);

} // namespace dxstep

#endif
