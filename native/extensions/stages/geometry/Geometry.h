// Geometry shaders: a primitive's vertices in, and streams of vertices out.

#ifndef DXSTEP_EXTENSIONS_STAGES_GEOMETRY_GEOMETRY_H
#define DXSTEP_EXTENSIONS_STAGES_GEOMETRY_GEOMETRY_H

#include "extensions/signatures/Signatures.h"

namespace dxstep {

bool planGeometry(EntryPlan &Plan);

bool hasStreams(llvm::ArrayRef<WrappedEntry> Entries);
void replaceStreams(llvm::Module &M, llvm::ArrayRef<WrappedEntry> Entries);

} // namespace dxstep

#endif
