// Clang treats vectors as OpenCL does: a comparison gives -1 for true, and `?:`
// tests the sign. In HLSL true is 1, and so is anything that is not 0:
//
//   float3 lit = n > 0;       float3 lit = 0 - (n > 0);
//   mask ? a : b              (bool3)mask ? a : b
//
// It also spreads a scalar over a matrix without converting it:
//
//   (float2x2)2               (float2x2)(float)2

#include "extensions/language/Expressions.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclGroup.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace dxstep {

static bool isIntegerVector(QualType Type) {
  return Type->isExtVectorType() && !Type->isExtVectorBoolType();
}

static CastKind scalarCast(QualType From, QualType To) {
  bool FromFloat = From->isFloatingType();
  if (To->isBooleanType())
    return FromFloat ? CK_FloatingToBoolean : CK_IntegralToBoolean;
  if (To->isFloatingType())
    return FromFloat ? CK_FloatingCast : CK_IntegralToFloating;
  return FromFloat ? CK_FloatingToIntegral : CK_IntegralCast;
}

namespace {

class ExpressionFixer : public ASTConsumer {
public:
  explicit ExpressionFixer(std::vector<std::string> &Notes) : Notes(Notes) {}

  void Initialize(ASTContext &AST) override { Context = &AST; }

  // Each instantiation of a template comes here too.
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      visit(*D);
    return true;
  }

private:
  void visit(Decl &D) {
    if (D.isTemplated() || D.isImplicit())
      return;
    InHeader = Context->getSourceManager().isInSystemHeader(D.getLocation());
    if (auto *Variable = dyn_cast<VarDecl>(&D))
      visit(Variable->getInit());
    if (auto *Scope = dyn_cast<DeclContext>(&D))
      for (Decl *Inner : Scope->decls())
        visit(*Inner);
    visit(D.getBody());
  }

  /// Nodes are changed in place, because an initializer list shares them.
  void visit(Stmt *S) {
    if (!S || !Seen.insert(S).second)
      return;
    for (Stmt *Child : S->children())
      visit(Child);
    if (auto *Shared = dyn_cast<OpaqueValueExpr>(S))
      visit(Shared->getSourceExpr());
    else if (auto *Cast = dyn_cast<CastExpr>(S))
      fix(*Cast);
    else if (InHeader) // Headers are written for Clang's comparisons.
      return;
    else if (auto *Operator = dyn_cast<BinaryOperator>(S))
      fix(*Operator);
    else if (auto *Choice = dyn_cast<ConditionalOperator>(S))
      fix(*Choice);
  }

  void fix(BinaryOperator &E) {
    if (!(E.isComparisonOp() || E.isLogicalOp()) ||
        !isIntegerVector(E.getType()))
      return;
    auto *Copy = BinaryOperator::Create(
        *Context, E.getLHS(), E.getRHS(), E.getOpcode(), E.getType(),
        VK_PRValue, OK_Ordinary, E.getOperatorLoc(), E.getFPFeatures());
    Seen.insert(Copy);
    E.setOpcode(BO_Sub);
    E.setLHS(new (*Context) ImplicitValueInitExpr(E.getType()));
    E.setRHS(Copy);
    if (!std::exchange(Noted, true))
      Notes.emplace_back("A comparison of vectors gives 1 for true, not -1.");
  }

  void fix(ConditionalOperator &E) {
    QualType Type = E.getCond()->getType();
    if (!isIntegerVector(Type))
      return;
    QualType Bools = Context->getExtVectorType(
        Context->BoolTy, Type->castAs<VectorType>()->getNumElements());
    *E.child_begin() = ImplicitCastExpr::Create(
        *Context, Bools, CK_IntegralToBoolean, E.getCond(),
        /*BasePath=*/nullptr, VK_PRValue, FPOptionsOverride());
  }

  void fix(CastExpr &E) {
    const auto *Matrix = E.getType()->getAs<ConstantMatrixType>();
    if (!Matrix || E.getCastKind() != CK_HLSLAggregateSplatCast)
      return;
    QualType From = E.getSubExpr()->getType(), To = Matrix->getElementType();
    if (!Context->hasSameUnqualifiedType(From, To))
      E.setSubExpr(ImplicitCastExpr::Create(
          *Context, To, scalarCast(From, To), E.getSubExpr(),
          /*BasePath=*/nullptr, VK_PRValue, FPOptionsOverride()));
  }

  std::vector<std::string> &Notes;
  ASTContext *Context = nullptr;
  llvm::DenseSet<const Stmt *> Seen;
  bool InHeader = false;
  bool Noted = false;
};

} // namespace

std::unique_ptr<ASTConsumer>
createExpressionFixer(std::vector<std::string> &Notes) {
  return std::make_unique<ExpressionFixer>(Notes);
}

} // namespace dxstep
