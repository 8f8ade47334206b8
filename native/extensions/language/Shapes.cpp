#include "extensions/language/Shapes.h"
#include "extensions/language/Literals.h"
#include "clang/AST/MatrixUtils.h"

namespace dxstep::dialect {

std::optional<Shape> Shape::of(QualType Type) {
  Shape Found{Type};
  if (const auto *Matrix = Type->getAs<ConstantMatrixType>())
    Found = {Matrix->getElementType(), Matrix->getNumRows(),
             Matrix->getNumColumns()};
  else if (const auto *Vector = Type->getAs<ExtVectorType>())
    Found = {Vector->getElementType(), 0, Vector->getNumElements()};
  if (Type->isDependentType() || !Found.Element->isArithmeticType())
    return std::nullopt;
  if (const EnumDecl *Enum = Found.Element->getAsEnumDecl())
    Found.Element = Enum->getIntegerType();
  Found.Element = Found.Element->getCanonicalTypeUnqualified();
  return Found;
}

bool Shape::convertsTo(const Shape &To) const {
  if (count() == 1 || To.count() == 1)
    return true;
  if (isMatrix() == To.isMatrix())
    return Rows >= To.Rows && Columns >= To.Columns;
  const Shape &Matrix = isMatrix() ? *this : To;
  return count() == To.count() ||
         (count() > To.count() && (Matrix.Rows == 1 || Matrix.Columns == 1));
}

QualType Shape::type(const ASTContext &Context) const {
  if (isMatrix())
    return Context.getConstantMatrixType(Element, Rows, Columns);
  return isScalar() ? Element : Context.getExtVectorType(Element, Columns);
}

QualType commonElement(const ASTContext &Context, QualType A, QualType B) {
  if (A == B || B->isBooleanType())
    return A;
  if (A->isBooleanType())
    return B;
  if (A->isFloatingType() != B->isFloatingType())
    return A->isFloatingType() ? A : B;
  if (A->isFloatingType())
    return Context.getFloatingTypeOrder(A, B) < 0 ? B : A;
  QualType Wider = Context.getTypeSize(A) < Context.getTypeSize(B) ? B : A;
  return A->isUnsignedIntegerType() || B->isUnsignedIntegerType()
             ? Context.getCorrespondingUnsignedType(Wider)
             : Wider;
}

bool isRowMajor(const ASTContext &Context, QualType Matrix) {
  return isMatrixRowMajor(Context.getLangOpts(), Matrix);
}

QualType withOrder(const ASTContext &Context, QualType Type, bool RowMajor) {
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Type))
    return Context.getConstantArrayType(
        withOrder(Context, Array->getElementType(), RowMajor), Array->getSize(),
        /*SizeExpr=*/nullptr, ArraySizeModifier::Normal, /*IndexTypeQuals=*/0);
  if (isRowMajor(Context, Type) == RowMajor)
    return Type;
  return Context.getAttributedType(
      RowMajor ? attr::HLSLRowMajor : attr::HLSLColumnMajor, Type, Type);
}

bool loadsRawMatrix(const Expr &E) {
  const auto *Call = dyn_cast<CXXMemberCallExpr>(&E);
  const CXXMethodDecl *Method = Call ? Call->getMethodDecl() : nullptr;
  return Method && E.getType()->isConstantMatrixType() &&
         !isUsers(*Method->getParent()) &&
         Method->getParent()->getName().ends_with("ByteAddressBuffer");
}

MatrixSingleSubscriptExpr *swizzledRow(const ExtVectorElementExpr &E,
                                       SmallVectorImpl<uint32_t> &Columns) {
  E.getEncodedElementAccess(Columns);
  auto *Base = const_cast<Expr *>(E.getBase()->IgnoreParens());
  if (auto *Inner = dyn_cast<ExtVectorElementExpr>(Base)) {
    SmallVector<uint32_t> Earlier;
    MatrixSingleSubscriptExpr *Row = swizzledRow(*Inner, Earlier);
    for (uint32_t &Column : Columns)
      Column = Earlier[Column];
    return Row;
  }
  return Base->isGLValue() ? dyn_cast<MatrixSingleSubscriptExpr>(Base)
                           : nullptr;
}

Expr *implicitCast(const ASTContext &Context, Expr *E, QualType To,
                   CastKind Kind, ExprValueKind Value) {
  return ImplicitCastExpr::Create(Context, To, Kind, E, /*BasePath=*/nullptr,
                                  Value, FPOptionsOverride());
}

Expr *load(const ASTContext &Context, Expr *E) {
  if (E->isPRValue())
    return E;
  QualType Type = E->getType().getUnqualifiedType();
  if (Type->isConstantMatrixType())
    Type = withOrder(Context, Type, isRowMajor(Context, E->getType()));
  return implicitCast(Context, E, Type, CK_LValueToRValue);
}

static Expr *inOrder(const ASTContext &Context, Expr *E, bool RowMajor) {
  if (isRowMajor(Context, E->getType()) == RowMajor)
    return E;
  // A truncation that cuts nothing off is the one cast that heeds both orders.
  return implicitCast(
      Context, load(Context, E),
      withOrder(Context, E->getType()->getCanonicalTypeUnqualified(), RowMajor),
      CK_HLSLMatrixTruncation);
}

Expr *inOrderOf(const ASTContext &Context, Expr *E, QualType Model) {
  return E->getType()->isConstantMatrixType()
             ? inOrder(Context, E, isRowMajor(Context, Model))
             : E;
}

static CastKind elementCast(QualType From, QualType To) {
  const bool FromFloat = From->isFloatingType();
  if (To->isBooleanType())
    return FromFloat ? CK_FloatingToBoolean : CK_IntegralToBoolean;
  if (To->isFloatingType())
    return FromFloat ? CK_FloatingCast : CK_IntegralToFloating;
  return FromFloat ? CK_FloatingToIntegral : CK_IntegralCast;
}

Expr *convert(const ASTContext &Context, Expr *E, QualType To) {
  Shape Has = *Shape::of(E->getType());
  const Shape Wants = *Shape::of(To);
  const bool RowMajor = isRowMajor(Context, To);
  auto Cast = [&](const Shape &Next, CastKind Kind, bool ByRows) {
    QualType Type = Next.type(Context);
    E = implicitCast(Context, E,
                     Next.isMatrix() ? withOrder(Context, Type, ByRows) : Type,
                     Kind);
    Has = Next;
  };

  E = load(Context, E);
  if (Has.isMatrix() && Wants.isMatrix() && Has.count() >= Wants.count()) {
    if (Has.count() > Wants.count())
      Cast(Wants.with(Has.Element), CK_HLSLMatrixTruncation, RowMajor);
    E = inOrder(Context, E, RowMajor);
  } else if (Has.isMatrix()) {
    E = inOrder(Context, E, /*RowMajor=*/true);
    Cast(Has.flat(), CK_BitCast, RowMajor);
  }
  if (!Has.isMatrix() && !Has.isScalar()) {
    if (Wants.isScalar() || Has.count() < Wants.count())
      Cast({Has.Element}, CK_HLSLVectorTruncation, RowMajor);
    else if (Has.count() > Wants.count())
      Cast(Wants.flat().with(Has.Element), CK_HLSLVectorTruncation, RowMajor);
  }
  if (Has.Element != Wants.Element || E->getType()->isEnumeralType())
    Cast(Has.with(Wants.Element), elementCast(Has.Element, Wants.Element),
         RowMajor);
  if (Has.isScalar() && !Wants.isScalar())
    Cast(Wants, Wants.isMatrix() ? CK_HLSLAggregateSplatCast : CK_VectorSplat,
         RowMajor);
  else if (Wants.isMatrix() && !Has.isMatrix())
    Cast(Wants, CK_BitCast, /*ByRows=*/true);
  return inOrderOf(Context, E, To);
}

/// Before HLSL 2021, a struct converts to any other of its size.
static bool convertsLoosely(const Sema &S, QualType From, QualType To) {
  const CXXRecordDecl *Has = From->getAsCXXRecordDecl();
  const CXXRecordDecl *Wants = To->getAsCXXRecordDecl();
  auto IsPlain = [](const CXXRecordDecl *Record) {
    return Record && Record->isCompleteDefinition() &&
           !Record->isInvalidDecl() && !Record->isDependentType() &&
           isUsers(*Record) && !Record->isHLSLIntangible();
  };
  return S.getLangOpts().getHLSLVersion() < LangOptions::HLSL_2021 &&
         IsPlain(Has) && IsPlain(Wants) && Has != Wants &&
         !Has->isDerivedFrom(Wants) &&
         S.Context.getTypeSize(From) == S.Context.getTypeSize(To);
}

Expr *reshape(Sema &S, Expr *E, QualType To) {
  if (!E || To.isNull())
    return E;
  const std::optional<Shape> Wants = Shape::of(To);
  if (auto *List = dyn_cast<InitListExpr>(E))
    return Wants && Wants->isScalar() && List->getNumInits() == 1
               ? reshape(S, List->getInit(0), To)
               : E;
  if (convertsLoosely(S, E->getType(), To)) {
    const SourceLocation At = E->getBeginLoc();
    const ExprResult Cast = S.BuildCStyleCastExpr(
        At, S.Context.getTrivialTypeSourceInfo(To, At), At, E);
    return Cast.isUsable() ? Cast.get() : E;
  }
  const std::optional<Shape> Has = Shape::of(E->getType());
  if (Has && Wants && Wants->Element->isDoubleType() &&
      Has->Element->isFloatingType() && isLiteral(S, E))
    return asDouble(S, E);
  if (Wants)
    E = widenLiteral(S.Context, E, Wants->Element);
  if (!Has || !Wants || !Has->convertsTo(*Wants) ||
      !Has->needsReshaping(*Wants))
    return E;
  return convert(S.Context, S.DefaultLvalueConversion(E).get(), To);
}

} // namespace dxstep::dialect
