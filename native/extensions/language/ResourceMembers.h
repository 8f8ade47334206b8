// Resources that are members of structs.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_RESOURCEMEMBERS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_RESOURCEMEMBERS_H

#include "extensions/language/Wraps.h"

namespace dxstep::dialect {

/// Whether \p E is a global struct of the user's that holds resources, or an
/// array of them. Clang leaves its memory without handles.
bool isBoundStruct(Expr &E);

/// Reports an index in \p E, such a struct, that is not a constant.
bool checkPath(Sema &S, const Expr &E);

/// What to generate code for in place of \p E, which may be a resource.
Expr *fixResourceMember(ASTContext &Context, MemberExpr &E);

} // namespace dxstep::dialect

#endif
