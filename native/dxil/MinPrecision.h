// How a value of minimum precision looks in Clang's IR, which has no such type.

#ifndef DXSTEP_DXIL_MINPRECISION_H
#define DXSTEP_DXIL_MINPRECISION_H

#include "llvm/IR/Module.h"

namespace dxstep {

/// The functions that mark a value as needing only 16 bits. Their names end in
/// "float", "signed" or "unsigned".
inline constexpr llvm::StringLiteral NarrowPrefix = "dxstep.narrow.";

bool hasNarrowValues(llvm::Module &M);
/// Replaces the marks. Returns whether any of them were on integers.
bool narrowValues(llvm::Module &M);

} // namespace dxstep

#endif
