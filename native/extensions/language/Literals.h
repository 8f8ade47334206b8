// To DXC, a number without a suffix has the size of whatever it meets.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_LITERALS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_LITERALS_H

#include "extensions/language/Wraps.h"

namespace dxstep::dialect {

/// Whether \p E is made of such numbers alone.
bool isLiteral(const Sema &S, const Expr *E);

/// The literal \p E as a double, with the digits that a float has no room for.
Expr *asDouble(Sema &S, Expr *E);

/// DXC computes with whole numbers of that kind in 64 bits. Returns \p E,
/// unless that makes a difference to it as a \p Type.
Expr *widenLiteral(const ASTContext &Context, Expr *E, QualType Type);
/// The same for an operand of \p User.
Stmt *widenLiteral(const ASTContext &Context, const Stmt &User, Stmt *Operand);

} // namespace dxstep::dialect

#endif
