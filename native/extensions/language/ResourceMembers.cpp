// Clang binds each resource in a global struct by the path that leads to it. It
// looks for such a path in every struct, and crashes where there is none:
//
//   this.Albedo      material().Albedo      (Materials[i]).Albedo

#include "extensions/language/ResourceMembers.h"
#include "extensions/language/Expressions.h"
#include "extensions/language/Records.h"

namespace dxstep::dialect {

/// Whether \p E is a part of a variable that the application binds. Takes the
/// parentheses out of the path.
static bool isBound(Expr &E) {
  if (isa<MemberExpr, ArraySubscriptExpr, ImplicitCastExpr>(E)) {
    Expr *Whole = cast<Expr>(*E.child_begin())->IgnoreParens();
    *E.child_begin() = Whole;
    return isBound(*Whole);
  }
  const auto *Name = dyn_cast<DeclRefExpr>(&E);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable && Variable->hasGlobalStorage() &&
         Variable->getStorageClass() != SC_Static;
}

bool isBoundStruct(Expr &E) {
  const CXXRecordDecl *Record = recordIn(E.getType());
  return Record && Record->isHLSLIntangible() && isUsers(*Record) &&
         E.isGLValue() && isBound(*E.IgnoreParens());
}

bool checkPath(Sema &S, const Expr &E) {
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&E);
      Element && !Element->getIdx()->isIntegerConstantExpr(S.Context)) {
    S.Diag(Element->getIdx()->getExprLoc(),
           diag::err_hlsl_resource_member_array_access_not_constant);
    return false;
  }
  return isa<DeclRefExpr>(E) || checkPath(S, *cast<Expr>(*E.child_begin()));
}

bool checkResourceMember(SemaHLSL &S, MemberExpr *E) {
  return !isBound(*E) || stock::checkResourceMember(S, E);
}

Expr *fixResourceMember(ASTContext &Context, MemberExpr &E) {
  const QualType Type = E.getType();
  if (!isa<FieldDecl>(E.getMemberDecl()) || !E.isGLValue() ||
      (!Type->isHLSLResourceRecord() && !Type->isHLSLResourceRecordArray()) ||
      isBound(E))
    return &E;
  // The member's address does not depend on the type of the expression.
  E.setType(Context.IntTy);
  return reinterpret(Context, &E, Type);
}

} // namespace dxstep::dialect
