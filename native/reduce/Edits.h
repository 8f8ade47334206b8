// The ways to make HLSL smaller, each as a list of edits to choose from.

#ifndef DXSTEP_REDUCE_EDITS_H
#define DXSTEP_REDUCE_EDITS_H

#include "reduce/Outline.h"

namespace dxstep::reduce {

struct SourceEdit {
  /// A part of the source.
  llvm::StringRef Old;
  llvm::StringRef New = "";
};

using Edits = std::vector<SourceEdit>;

/// Declarations that nothing uses, or only those later in the list.
Edits findUnused(const Outline &O, llvm::StringRef Entry);
Edits findComments(const Outline &O, llvm::StringRef Entry);
/// What declares a name or stands at the top level, and whole #if groups.
Edits findDeclarations(const Outline &O, llvm::StringRef Entry);
/// What stands between braces. A variable or a return stays, with the value 0,
/// so that any run of these edits is likely to compile.
Edits findStatements(const Outline &O, llvm::StringRef Entry);
/// `if (c) { a; } else b;` loses its else, or becomes `a;`.
Edits findBlocks(const Outline &O, llvm::StringRef Entry);
/// `a + f(b)` becomes `a` or `f(b)`.
Edits findOperands(const Outline &O, llvm::StringRef Entry);
/// `a + f(b)` becomes `a + 0`, or `0`.
Edits findValues(const Outline &O, llvm::StringRef Entry);

} // namespace dxstep::reduce

#endif
