// Reads of cbuffers that Clang's code generator would get wrong.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_CONSTANTBUFFERS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_CONSTANTBUFFERS_H

#include "extensions/language/Wraps.h"

namespace dxstep::dialect {

inline bool isInConstantBuffer(const Expr &E) {
  return E.isGLValue() &&
         E.getType().getAddressSpace() == LangAS::hlsl_constant;
}

/// What to generate code for in place of \p E, a member of a struct there.
Expr *readMember(ASTContext &Context, MemberExpr &E);

/// Reports an error if \p Node writes to a cbuffer.
void refuseConstantWrite(DiagnosticsEngine &Diags, Stmt &Node);

/// Whether Clang cannot copy a \p Type out of a cbuffer.
bool needsCopyByMembers(QualType Type);

/// Gives the arrays in \p Buffer's layout the order of their matrices.
void keepMatrixOrders(HLSLBufferDecl &Buffer);

/// If all that \p Function does is to return a struct in a cbuffer, makes it
/// return a reference.
void returnInPlace(FunctionDecl &Function);

} // namespace dxstep::dialect

#endif
