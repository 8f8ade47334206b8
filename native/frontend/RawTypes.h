// The structs that each byte-address buffer is loaded or stored as. The IR
// soon has only their scalars.

#ifndef DXSTEP_FRONTEND_RAWTYPES_H
#define DXSTEP_FRONTEND_RAWTYPES_H

#include "clang/AST/Decl.h"
#include "llvm/ADT/SetVector.h"

namespace dxstep {

using RawTypes = llvm::DenseMap<const clang::Decl *,
                                llvm::SmallSetVector<const clang::Type *, 2>>;

/// The T of each Load<T> and Store<T> in \p Functions and all that they call,
/// by each variable that the buffer may have come from.
RawTypes findRawTypes(llvm::ArrayRef<const clang::FunctionDecl *> Functions);

} // namespace dxstep

#endif
