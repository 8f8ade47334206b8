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

/// Nothing unless \p E is arithmetic on whole numbers without a suffix.
static std::optional<llvm::APInt> wideValue(const Expr &E) {
  if (!E.getType()->isSpecificBuiltinType(BuiltinType::Int))
    return std::nullopt;
  if (const auto *Number = dyn_cast<IntegerLiteral>(&E))
    return Number->getValue().sext(64);
  if (const auto *Inner = dyn_cast<ParenExpr>(&E))
    return wideValue(*Inner->getSubExpr());
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E)) {
    const auto Value = wideValue(*Unary->getSubExpr());
    if (Value && Unary->getOpcode() == UO_Minus)
      return -*Value;
    return Value && Unary->getOpcode() == UO_Not ? std::optional(~*Value)
                                                 : std::nullopt;
  }
  const auto *Binary = dyn_cast<BinaryOperator>(&E);
  const auto Right = Binary ? wideValue(*Binary->getRHS()) : std::nullopt;
  const auto Left = Right ? wideValue(*Binary->getLHS()) : std::nullopt;
  if (!Left || (Right->isZero() && Binary->isMultiplicativeOp()))
    return std::nullopt;
  switch (Binary->getOpcode()) {
  case BO_Add:
    return *Left + *Right;
  case BO_Sub:
    return *Left - *Right;
  case BO_Mul:
    return *Left * *Right;
  case BO_Div:
    return Left->sdiv(*Right);
  case BO_Rem:
    return Left->srem(*Right);
  case BO_Shl:
    return Left->shl(*Right & 63);
  case BO_Shr:
    return Left->ashr(*Right & 63);
  case BO_And:
    return *Left & *Right;
  case BO_Or:
    return *Left | *Right;
  case BO_Xor:
    return *Left ^ *Right;
  default:
    return std::nullopt;
  }
}

Expr *widenLiteral(const ASTContext &Context, Expr *E, QualType Type) {
  const std::optional<llvm::APInt> Wide =
      isa<BinaryOperator, UnaryOperator>(E->IgnoreParens()) ? wideValue(*E)
                                                            : std::nullopt;
  Expr::EvalResult Narrow;
  if (!Wide ||
      !E->EvaluateAsInt(Narrow, Context, Expr::SE_AllowUndefinedBehavior))
    return E;
  const bool KeepsAll =
      Type->isFloatingType() ||
      (Type->isIntegerType() && Context.getTypeSize(Type) == 64);
  const llvm::APInt Value = KeepsAll ? *Wide : Wide->trunc(32);
  if (Value.getSExtValue() == Narrow.Val.getInt().getSExtValue())
    return E;
  return IntegerLiteral::Create(
      Context, Value,
      Context.getIntTypeForBitwidth(Value.getBitWidth(), /*Signed=*/true),
      E->getExprLoc());
}

Stmt *widenLiteral(const ASTContext &Context, const Stmt &User, Stmt *Operand) {
  auto *E = dyn_cast_or_null<Expr>(Operand);
  const auto *Whole = dyn_cast<Expr>(&User);
  if (!E)
    return Operand;
  const bool Converts =
      isa<CastExpr>(User) &&
      llvm::is_contained({CK_IntegralCast, CK_IntegralToFloating},
                         cast<CastExpr>(User).getCastKind());
  Expr *Wide =
      widenLiteral(Context, E, Converts ? Whole->getType() : E->getType());
  return Wide != E && Whole && wideValue(*Whole) ? E : Wide;
}

} // namespace dxstep::dialect
