// To DXC, a number without a suffix has the size of whatever it meets.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_LITERALS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_LITERALS_H

#include "extensions/language/Wraps.h"

namespace dxstep::dialect {

/// Whether \p E is made of such numbers alone.
bool isLiteral(const Sema &S, const Expr *E);

/// The literal \p E as a double, with the digits that a float has no room for.
Expr *asDouble(Sema &S, Expr *E);

} // namespace dxstep::dialect

#endif
