// DXC brings an operator's operands to one shape and element type, and works
// component by component. Clang does that only for operands of one vector type,
// so it is given those, with a matrix as one long vector:
//
//   float2x2 m;  m * 2      (float2x2)((float4)m * (float4)2)
//   float3 v;    v > 0      (bool3)(v > (float3)0)        true is 1, not -1
//
// Only implicit casts are added, because the instantiation of a template drops
// those and comes here again. What needs more is left to Expressions.cpp.

#include "extensions/language/Calls.h"
#include "extensions/language/Literals.h"
#include "extensions/language/Shapes.h"
#include "frontend/Diagnostics.h"

namespace dxstep::dialect {

/// Settles what `m[i]` or a property stands for. False after an error.
static bool resolve(Sema &S, Expr *&E) {
  if (E->hasPlaceholderType(BuiltinType::IncompleteMatrixIdx) ||
      E->hasPlaceholderType(BuiltinType::PseudoObject))
    E = S.CheckPlaceholderExpr(E).get();
  return E;
}

/// Nothing if an operand is no number, or if their shapes do not fit.
static std::optional<Shape> commonShape(const Sema &S, const Expr *L,
                                        const Expr *R) {
  const std::optional<Shape> A = Shape::of(L->getType());
  const std::optional<Shape> B = Shape::of(R->getType());
  if (!A || !B)
    return std::nullopt;
  QualType Element = commonElement(S.Context, A->Element, B->Element);
  if (A->Element != B->Element &&
      A->Element->isFloatingType() == B->Element->isFloatingType() &&
      !A->Element->isBooleanType() && !B->Element->isBooleanType()) {
    if (isLiteral(S, R))
      Element = A->Element;
    else if (isLiteral(S, L))
      Element = B->Element;
  }
  if (B->isScalar() || (A->count() > 1 && B->count() == 1))
    return A->with(Element);
  if (A->count() == 1)
    return B->with(Element);
  if (B->convertsTo(*A))
    return A->with(Element);
  if (A->convertsTo(*B))
    return B->with(Element);
  return std::nullopt;
}

/// \p E as a vector. A matrix's components come in the order of \p Type.
static Expr *operand(Sema &S, Expr *E, QualType Type) {
  E = convert(S.Context, S.DefaultLvalueConversion(E).get(), Type);
  return Type->isConstantMatrixType()
             ? implicitCast(S.Context, E,
                            Shape::of(Type)->flat().type(S.Context), CK_BitCast)
             : E;
}

/// The variable \p E as a vector.
static Expr *target(const ASTContext &Context, Expr *E) {
  if (!E->getType()->isConstantMatrixType())
    return E;
  return implicitCast(
      Context, E,
      Context.getQualifiedType(Shape::of(E->getType())->flat().type(Context),
                               E->getType().getQualifiers()),
      CK_NoOp, E->getValueKind());
}

/// Undoes operand() or target() on the result \p E.
static ExprResult result(Sema &S, ExprResult E, QualType Type) {
  if (E.isInvalid() || !Type->isConstantMatrixType())
    return E;
  note(S.Context, E.get()->getExprLoc(),
       "an operator on a matrix works on each component");
  const Shape Like =
      Shape::of(Type)->with(Shape::of(E.get()->getType())->Element);
  return implicitCast(
      S.Context, load(S.Context, E.get()),
      withOrder(S.Context, Like.type(S.Context), isRowMajor(S.Context, Type)),
      CK_BitCast);
}

/// Before HLSL 2021, `&&`, `||` and `?:` evaluate all their operands.
static bool evaluatesAll(const Sema &S, SourceLocation At) {
  return S.getLangOpts().getHLSLVersion() < LangOptions::HLSL_2021 &&
         !S.SourceMgr.isInSystemHeader(At);
}

/// Whether Clang's own rules will do. Its headers are written for them.
static bool isLeftToClang(const Sema &S, SourceLocation At,
                          const Shape &Common) {
  if (Common.isMatrix())
    return false;
  return S.SourceMgr.isInSystemHeader(At) ||
         (Common.isScalar() && !Common.Element->isHalfType() &&
          !Common.Element->isFloat16Type());
}

static QualType elementFor(const Sema &S, BinaryOperatorKind Op, const Expr *L,
                           QualType Common) {
  if (BinaryOperator::isLogicalOp(Op))
    return S.Context.BoolTy;
  if (BinaryOperator::isShiftOp(Op) && !isLiteral(S, L))
    Common = Shape::of(L->getType())->Element;
  const bool KeepsBools =
      BinaryOperator::isBitwiseOp(Op) || BinaryOperator::isEqualityOp(Op);
  return Common->isBooleanType() && !KeepsBools ? S.Context.IntTy : Common;
}

/// `i *= 0.5` multiplies floats, where Clang would convert 0.5 first.
static ExprResult buildCompound(Sema &S, Scope *In, SourceLocation At,
                                BinaryOperatorKind Op, Expr *L, Expr *R,
                                QualType Common) {
  const ASTContext &Context = S.Context;
  const Shape Own = *Shape::of(L->getType());
  const Shape Work = Own.with(
      elementFor(S, BinaryOperator::getOpForCompoundAssignment(Op), L, Common));
  auto Right = [&](const Shape &As) {
    QualType Type = As.type(Context);
    if (As.isMatrix())
      Type = withOrder(Context, Type, isRowMajor(Context, L->getType()));
    return operand(S, R, Type);
  };
  ExprResult Built =
      stock::buildBinOp(S, In, At, Op, target(Context, L),
                        Right(Own.isScalar() ? Work : Own), /*Folds=*/false);
  auto *Compound = dyn_cast_or_null<CompoundAssignOperator>(Built.get());
  if (Compound && !Own.isScalar() && Work.Element != Own.Element) {
    Compound->setRHS(Right(Work));
    Compound->setComputationLHSType(Work.flat().type(Context));
    Compound->setComputationResultType(Work.flat().type(Context));
  }
  return result(S, Built, L->getType());
}

ExprResult buildBinOp(Sema &S, Scope *In, SourceLocation At,
                      BinaryOperatorKind Op, Expr *L, Expr *R, bool Folds) {
  auto Stock = [&] { return stock::buildBinOp(S, In, At, Op, L, R, Folds); };
  if (!L || !R || Op == BO_Comma ||
      (BinaryOperator::isAssignmentOp(Op) &&
       L->hasPlaceholderType(BuiltinType::PseudoObject)))
    return Stock();
  if (!resolve(S, L) || !resolve(S, R))
    return ExprError();
  if (Op == BO_Assign) {
    R = reshape(S, R, L->getType());
    return Stock();
  }
  L = asObject(S, L, BinaryOperator::getOverloadedOperator(Op));
  std::optional<Shape> Common = commonShape(S, L, R);
  if (!Common)
    return Stock();

  if (BinaryOperator::isLogicalOp(Op)) {
    if (!evaluatesAll(S, At) ||
        (Common->isScalar() && !R->HasSideEffects(S.Context)))
      return Stock();
  } else if (isLeftToClang(S, At, *Common)) {
    return Stock();
  }
  if (BinaryOperator::isCompoundAssignmentOp(Op))
    return Shape::of(R->getType())->convertsTo(*Shape::of(L->getType()))
               ? buildCompound(S, In, At, Op, L, R, Common->Element)
               : Stock();

  const bool GivesBools =
      BinaryOperator::isComparisonOp(Op) || BinaryOperator::isLogicalOp(Op);
  const QualType Type =
      Common->with(elementFor(S, Op, L, Common->Element)).type(S.Context);
  L = operand(S, L, Type);
  R = operand(S, R, Type);
  if (BinaryOperator::isLogicalOp(Op))
    return result(
        S,
        BinaryOperator::Create(S.Context, L, R, Op == BO_LAnd ? BO_And : BO_Or,
                               L->getType(), VK_PRValue, OK_Ordinary, At, {}),
        Type);
  ExprResult Built = Stock();
  if (Built.isUsable() && GivesBools && !Common->isScalar()) {
    note(S.Context, At, "a comparison of vectors gives 1 for true, not -1");
    Built = convert(S.Context, Built.get(),
                    Common->flat().with(S.Context.BoolTy).type(S.Context));
  }
  return result(S, Built, Type);
}

ExprResult buildUnaryOp(Sema &S, Scope *In, SourceLocation At,
                        UnaryOperatorKind Op, Expr *E, bool AfterAmp) {
  auto Stock = [&](Expr *Operand) {
    return stock::buildUnaryOp(S, In, At, Op, Operand, AfterAmp);
  };
  const bool Steps = UnaryOperator::isIncrementDecrementOp(Op);
  if ((!Steps && !UnaryOperator::isArithmeticOp(Op)) ||
      E->hasPlaceholderType(BuiltinType::PseudoObject))
    return Stock(E);
  if (!resolve(S, E))
    return ExprError();
  std::optional<Shape> Own = Shape::of(E->getType());
  if (!Own || Own->isScalar())
    return Stock(asObject(S, E, UnaryOperator::getOverloadedOperator(Op)));

  const bool IsBool = Own->Element->isBooleanType();
  if (!Steps) {
    if (IsBool && Op != UO_LNot)
      Own->Element = S.Context.IntTy;
    const QualType Type = Own->type(S.Context);
    return result(S, Stock(operand(S, E, Type)), Type);
  }
  if (IsBool || E->isModifiableLvalue(S.Context) != Expr::MLV_Valid)
    return Stock(E);
  Expr *Variable = target(S.Context, E);
  const bool IsPrefix = UnaryOperator::isPrefix(Op);
  return result(
      S,
      UnaryOperator::Create(S.Context, Variable, Op,
                            IsPrefix ? Variable->getType()
                                     : Own->flat().type(S.Context),
                            IsPrefix ? VK_LValue : VK_PRValue,
                            IsPrefix ? E->getObjectKind() : OK_Ordinary, At,
                            /*CanOverflow=*/false, {}),
      E->getType());
}

ExprResult buildConditional(Sema &S, SourceLocation At, SourceLocation Colon,
                            Expr *Test, Expr *L, Expr *R) {
  auto Stock = [&] {
    return stock::buildConditional(S, At, Colon, Test, L, R);
  };
  if (!L)
    return Stock();
  if (!resolve(S, Test) || !resolve(S, L) || !resolve(S, R))
    return ExprError();
  const std::optional<Shape> Choice = Shape::of(Test->getType());
  std::optional<Shape> Common = commonShape(S, L, R);
  if (!Choice || !Common)
    return Stock();
  if (Choice->count() > 1 &&
      (Common->count() == 1 || !Choice->convertsTo(*Common)))
    Common = Choice->with(Common->Element);
  const bool Selects = Choice->count() > 1 ||
                       (evaluatesAll(S, At) && (L->HasSideEffects(S.Context) ||
                                                R->HasSideEffects(S.Context)));
  if (!Shape::of(L->getType())->convertsTo(*Common) ||
      !Shape::of(R->getType())->convertsTo(*Common) ||
      (!Selects && Choice->isScalar() && isLeftToClang(S, At, *Common) &&
       !L->getType().hasAddressSpace()))
    return Stock();

  // A vector as the condition makes Clang select, and not branch.
  const Shape Work =
      Selects && Common->isScalar() ? Shape{Common->Element, 0, 1} : *Common;
  const QualType Type = Work.type(S.Context), Bool = S.Context.BoolTy;
  Test = operand(S, Test, Selects ? Work.with(Bool).type(S.Context) : Bool);
  L = operand(S, L, Type);
  R = operand(S, R, Type);
  ExprResult Built = result(S, Stock(), Type);
  return Built.isInvalid()
             ? Built
             : convert(S.Context, Built.get(), Common->type(S.Context));
}

/// Any single number will do as an index.
static Expr *asIndex(Sema &S, Expr *E) {
  const std::optional<Shape> Own = E ? Shape::of(E->getType()) : std::nullopt;
  if (!Own || Own->count() > 1 ||
      (E->getType()->isIntegerType() && !E->getType()->isBooleanType()))
    return E;
  return operand(S, E, S.Context.UnsignedIntTy);
}

ExprResult buildSubscript(Sema &S, Expr *Base, SourceLocation At, Expr *Index,
                          SourceLocation End) {
  return stock::buildSubscript(S, Base, At, asIndex(S, Index), End);
}

ExprResult buildMatrixRow(Sema &S, Expr *Base, Expr *Row, SourceLocation End) {
  return stock::buildMatrixRow(S, Base, asIndex(S, Row), End);
}

ExprResult buildMatrixElement(Sema &S, Expr *Base, Expr *Row, Expr *Column,
                              SourceLocation End) {
  return stock::buildMatrixElement(S, Base, asIndex(S, Row), asIndex(S, Column),
                                   End);
}

ExprResult checkSwitch(Sema &S, SourceLocation At, Expr *E) {
  const std::optional<Shape> Own = Shape::of(E->getType());
  if (Own && Own->count() == 1 && Own->Element->isFloatingType())
    E = operand(S, E, S.Context.IntTy);
  return stock::checkSwitch(S, At, E);
}

/// To DXC, a bad count is worth a warning. Clang then drops the hint.
bool refusesLoopCount(Sema &S, Expr *Count, SourceLocation At,
                      bool AllowsZero) {
  // Clang would crash on a count that is a template's parameter.
  if (Count->isValueDependent())
    return true;
  const auto Whole = Count->getType()->isIntegerType()
                         ? Count->getIntegerConstantExpr(S.Context)
                         : std::nullopt;
  if (!Count->isEvaluatable(S.Context) ||
      (Whole && (Whole->isStrictlyPositive() || AllowsZero)))
    return stock::refusesLoopCount(S, Count, At, AllowsZero);
  warnAt(S.Diags, Count->getExprLoc(),
         "[unroll] is ignored, because its count is no positive integer");
  return true;
}

/// A variable that is cast to its own struct, or to a base, can be assigned to.
ExprResult buildCast(Sema &S, SourceLocation At, TypeSourceInfo *To,
                     SourceLocation End, Expr *E) {
  // Clang would look into an instance of a template before making it.
  if (!To->getType()->isDependentType() && To->getType()->isRecordType() &&
      S.RequireCompleteType(At, To->getType(),
                            diag::err_typecheck_cast_to_incomplete))
    return ExprError();
  const ASTContext &Context = S.Context;
  const QualType From = E->getType(), Type = To->getType();
  if (E->isLValue() && From->isRecordType() && Type->isRecordType() &&
      !From->isDependentType() && !Type->isDependentType() &&
      isUsers(*Type->getAsRecordDecl()) && !From.hasQualifiers() &&
      (Context.hasSameType(From, Type) || S.IsDerivedFrom(At, From, Type)))
    To = Context.getTrivialTypeSourceInfo(Context.getLValueReferenceType(Type));
  return stock::buildCast(S, At, To, End, E);
}

/// To DXC a size is a uint, and Clang's has 64 bits.
static ExprResult asUint(Sema &S, ExprResult Size) {
  if (Size.isUsable())
    Size.get()->setType(S.Context.UnsignedIntTy);
  return Size;
}

ExprResult parseSizeOf(Sema &S, SourceLocation At, UnaryExprOrTypeTrait Kind,
                       bool IsType, void *Operand, SourceRange Range) {
  return asUint(S, stock::parseSizeOf(S, At, Kind, IsType, Operand, Range));
}

ExprResult buildSizeOfType(Sema &S, TypeSourceInfo *Type, SourceLocation At,
                           UnaryExprOrTypeTrait Kind, SourceRange Range) {
  return asUint(S, stock::buildSizeOfType(S, Type, At, Kind, Range));
}

ExprResult buildSizeOfValue(Sema &S, Expr *E, SourceLocation At,
                            UnaryExprOrTypeTrait Kind) {
  return asUint(S, stock::buildSizeOfValue(S, E, At, Kind));
}

} // namespace dxstep::dialect
