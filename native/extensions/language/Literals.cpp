#include "extensions/language/Literals.h"
#include "extensions/language/Shapes.h"

namespace dxstep::dialect {

static std::string spellingOf(const Sema &S, const Expr &Number) {
  SmallString<32> Buffer;
  return S.PP
      .getSpelling(S.SourceMgr.getSpellingLoc(Number.getExprLoc()), Buffer)
      .str();
}

bool isLiteral(const Sema &S, const Expr *E) {
  E = E->IgnoreParenImpCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return isLiteral(S, Unary->getSubExpr());
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return isLiteral(S, Binary->getRHS()) && isLiteral(S, Binary->getLHS());
  if (isa<IntegerLiteral>(E))
    return E->getType() == S.Context.IntTy;
  return isa<FloatingLiteral>(E) && E->getExprLoc().isValid() &&
         !llvm::isAlpha(spellingOf(S, *E).back());
}

Expr *asDouble(Sema &S, Expr *E) {
  const ASTContext &Context = S.Context;
  E = E->IgnoreParenImpCasts();
  const SourceLocation At = E->getExprLoc();
  if (!E->getType()->isFloatingType())
    return convert(Context, E, Context.DoubleTy);
  if (auto *Unary = dyn_cast<UnaryOperator>(E))
    return S
        .CreateBuiltinUnaryOp(At, Unary->getOpcode(),
                              asDouble(S, Unary->getSubExpr()))
        .get();
  if (auto *Binary = dyn_cast<BinaryOperator>(E))
    return BinaryOperator::Create(
        Context, asDouble(S, Binary->getLHS()), asDouble(S, Binary->getRHS()),
        Binary->getOpcode(), Context.DoubleTy, VK_PRValue, OK_Ordinary, At, {});
  double Value = cast<FloatingLiteral>(E)->getValueAsApproximateDouble();
  StringRef(spellingOf(S, *E)).getAsDouble(Value);
  return FloatingLiteral::Create(Context, llvm::APFloat(Value),
                                 /*isexact=*/false, Context.DoubleTy, At);
}

} // namespace dxstep::dialect
