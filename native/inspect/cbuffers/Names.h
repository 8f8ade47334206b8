// Gives cbuffer members the names and types that the IR of their step lacks.

#ifndef DXSTEP_INSPECT_CBUFFERS_NAMES_H
#define DXSTEP_INSPECT_CBUFFERS_NAMES_H

#include "api/Declarations.h"
#include "inspect/cbuffers/Layout.h"

namespace dxstep {

/// Applies an entry of the DeclarationsFile, if it has the layout's shape.
bool applyDeclaration(CBufferLayout &Layout,
                      const api::Declaration &Declaration);

/// The layout of a type that the DeclarationsFile gives with its offsets.
Member placeType(const api::DeclaredType &Declared, uint64_t Offset = 0);

/// Takes what \p Layout has lost from the same cbuffer in an earlier step.
void inheritMembers(CBufferLayout &Layout,
                    llvm::ArrayRef<CBufferLayout> Earlier);

} // namespace dxstep

#endif
