// Finds in the AST the functions that a trial can do without, which spares it
// their code generation. pipeline/Unused.h goes on from there in the IR.

#ifndef DXSTEP_FRONTEND_UNREACHED_H
#define DXSTEP_FRONTEND_UNREACHED_H

#include "llvm/ADT/DenseSet.h"

namespace clang {
class ASTContext;
class FunctionDecl;
} // namespace clang

namespace dxstep {

using FunctionSet = llvm::DenseSet<const clang::FunctionDecl *>;

/// How many functions stand for all that use a variable in one way.
inline constexpr unsigned Witnesses = 2;

/// Whether the result has \p F even if nothing calls it.
bool isAlwaysKept(const clang::FunctionDecl &F);

/// Those of \p Definitions that nothing else leads to, but for a few that keep
/// each variable in use.
FunctionSet findUnreached(clang::ASTContext &Context, FunctionSet Definitions);

} // namespace dxstep

#endif
