// Clang flattens an initializer list even in a template, and hides each call in
// it behind an opaque value. Instantiation does not look into those, so the
// instance would use the template's variables, and Clang would crash:
//
//   float3(f(x), g(x))      {<f(x)>[0], <f(x)>[1], <g(x)>}
//   is made again           {f(x), g(x)}

#include "extensions/language/Templates.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace dxstep::dialect {

/// One scalar of a list, and each larger thing that it is taken from.
using Chain = SmallVector<Expr *, 4>;

static void addScalars(InitListExpr &List, SmallVectorImpl<Chain> &Scalars) {
  for (Expr *E : List.inits()) {
    if (auto *Inner = dyn_cast<InitListExpr>(E)) {
      addScalars(*Inner, Scalars);
      continue;
    }
    Chain &Links = Scalars.emplace_back(Chain{E});
    while (isa<ImplicitCastExpr, ArraySubscriptExpr, MatrixSubscriptExpr,
               MemberExpr, MaterializeTemporaryExpr>(Links.back()))
      Links.push_back(cast<Expr>(*Links.back()->child_begin()));
  }
}

static bool hasOpaqueValues(const Stmt *S) {
  return S && (isa<OpaqueValueExpr>(S) ||
               llvm::any_of(S->children(), hasOpaqueValues));
}

/// What the scalars from \p First to \p Last were written as.
static Expr *findWritten(const Chain &First, const Chain &Last) {
  Expr *Source = First.back();
  while (isa<OpaqueValueExpr, MaterializeTemporaryExpr>(Source))
    Source = isa<OpaqueValueExpr>(Source)
                 ? cast<OpaqueValueExpr>(Source)->getSourceExpr()
                 : cast<MaterializeTemporaryExpr>(Source)->getSubExpr();
  if (Source != First.back())
    return Source;
  return *llvm::find_if(First,
                        [&](Expr *E) { return llvm::is_contained(Last, E); });
}

static void unflatten(Stmt *S, const ASTContext &AST) {
  if (!S)
    return;
  if (auto *List = dyn_cast<InitListExpr>(S)) {
    if (List->getSyntacticForm())
      S = List = List->getSyntacticForm();
    if (!hasOpaqueValues(List))
      return;
    SmallVector<Chain> Scalars;
    addScalars(*List, Scalars);
    SmallVector<Expr *> Written;
    for (ArrayRef<Chain> Left = Scalars; !Left.empty();) {
      const ArrayRef<Chain> Run = Left.take_while(
          [&](const Chain &C) { return C.back() == Left.front().back(); });
      Written.push_back(findWritten(Run.front(), Run.back()));
      Left = Left.drop_front(Run.size());
    }
    List->resizeInits(AST, Written.size());
    for (auto [I, E] : llvm::enumerate(Written))
      List->setInit(I, E);
  }
  if (auto *Argument = dyn_cast<HLSLOutArgExpr>(S))
    return unflatten(Argument->getArgLValue(), AST);
  for (Stmt *Child : S->children())
    unflatten(Child, AST);
}

void unflattenLists(Decl &D) {
  if (auto *Template = dyn_cast<TemplateDecl>(&D)) {
    if (NamedDecl *Pattern = Template->getTemplatedDecl())
      unflattenLists(*Pattern);
  } else if (auto *Function = dyn_cast<FunctionDecl>(&D)) {
    if (Function->doesThisDeclarationHaveABody())
      unflatten(Function->getBody(), D.getASTContext());
  } else if (auto *Record = dyn_cast<CXXRecordDecl>(&D)) {
    for (Decl *Member : Record->decls())
      unflattenLists(*Member);
  }
}

} // namespace dxstep::dialect
