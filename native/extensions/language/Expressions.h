// Mends the expressions for which Clang would generate wrong code, or crash.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_EXPRESSIONS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_EXPRESSIONS_H

#include "extensions/language/Wraps.h"

namespace dxstep::dialect {

std::unique_ptr<ASTConsumer> createExpressionFixer();

/// The memory of \p E, taken for a \p Type.
Expr *reinterpret(const ASTContext &Context, Expr *E, QualType Type);

/// A local variable that holds a copy of \p E.
Expr *temporary(const ASTContext &Context, Expr *E);

/// Null unless \p Operand is a cast to a struct or an array, and \p User drops
/// its value. Clang would store that value at address 0.
CastExpr *discardedCast(const Stmt &User, Stmt *Operand);

} // namespace dxstep::dialect

#endif
