// Keeps the optimizer from reordering the arithmetic behind `precise` values.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_PRECISE_H
#define DXSTEP_EXTENSIONS_LANGUAGE_PRECISE_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxstep {

inline constexpr llvm::StringLiteral PreciseAnnotation = "dxstep.precise";

bool hasPreciseValues(const llvm::Module &M);

/// Works on the IR as Clang leaves it, and removes the annotations.
void applyPrecise(llvm::Module &M);

} // namespace dxstep

#endif
