// Resources that are members of structs.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_RESOURCEMEMBERS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_RESOURCEMEMBERS_H

#include "extensions/language/Wraps.h"

namespace dxstep::dialect {

/// What to generate code for in place of \p E, which may be a resource.
Expr *fixResourceMember(ASTContext &Context, MemberExpr &E);

} // namespace dxstep::dialect

#endif
