// Names, overloads and methods as DXC resolves them.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_CALLS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_CALLS_H

#include "extensions/language/Wraps.h"

namespace dxstep::dialect {

/// If \p E is a const struct or lies in a cbuffer, an object on which its
/// operator \p Op can be called. Otherwise \p E.
Expr *asObject(Sema &S, Expr *E, OverloadedOperatorKind Op);

} // namespace dxstep::dialect

#endif
