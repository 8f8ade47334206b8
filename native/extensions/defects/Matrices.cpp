// What Clang gets wrong about matrices:
//
//   a * b                  a product of matrices, and not of their components
//   m[i].zy.x              the row's x, and not its z
//   (float2x2)count        the bits of an integer

#include "extensions/defects/InSource.h"
#include "extensions/language/ConstantBuffers.h"
#include "extensions/language/Shapes.h"

using namespace clang;

namespace dxstep::defects {

void findMatrixProducts(const LiveSource &Live, Report Found) {
  forEach<BinaryOperator>(Live, [&](auto &E, auto &) {
    if ((E.getOpcode() == BO_Mul || E.getOpcode() == BO_MulAssign) &&
        E.getLHS()->IgnoreImpCasts()->getType()->isConstantMatrixType() &&
        E.getRHS()->IgnoreImpCasts()->getType()->isConstantMatrixType())
      Found(E.getOperatorLoc(), E.getOpcodeStr());
  });
}

void findMixedOrders(const LiveSource &Live, Report Found) {
  auto Check = [&](const Expr *Value, QualType To) {
    const auto *Matrix = To->getAs<ConstantMatrixType>();
    if (!Value || !Matrix || Matrix->getNumRows() == 1 ||
        Matrix->getNumColumns() == 1)
      return;
    const QualType From = Value->IgnoreParenImpCasts()->getType();
    if (From->isConstantMatrixType() && dialect::isRowMajor(*Live.AST, From) !=
                                            dialect::isRowMajor(*Live.AST, To))
      Found(Value->getExprLoc(), "");
  };
  forEach<DeclStmt>(Live, [&](auto &S, auto &) {
    for (const Decl *D : S.decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        Check(Variable->getInit(), Variable->getType());
  });
  forEach<BinaryOperator>(Live, [&](auto &E, auto &) {
    Check(E.getRHS(), E.getLHS()->IgnoreParenImpCasts()->getType());
  });
  forEach<ReturnStmt>(Live, [&](auto &Return, const LiveStatement &S) {
    if (S.In)
      Check(Return.getRetValue(), S.In->getReturnType());
  });
  forEach<CallExpr>(Live, [&](auto &Call, auto &) {
    const FunctionDecl *Callee = Call.getDirectCallee();
    if (Callee && !Callee->getBuiltinID() && !isa<CXXOperatorCallExpr>(Call))
      for (auto [Argument, Parameter] :
           llvm::zip(Call.arguments(), Callee->parameters()))
        Check(Argument, Parameter->getType());
  });
}

void findRowSwizzles(const LiveSource &Live, Report Found) {
  forEach<ExtVectorElementExpr>(Live, [&](auto &E, auto &) {
    SmallVector<uint32_t> Columns;
    const MatrixSingleSubscriptExpr *Row = dialect::swizzledRow(E, Columns);
    if (!Row)
      return;
    const bool IsFixed = Row->getRowIdx()->isEvaluatable(*Live.AST);
    if (IsFixed ? dialect::isRowMajor(*Live.AST, Row->getBase()->getType())
                : E.getBase()->IgnoreParens() != Row)
      Found(E.getAccessorLoc(), "");
  });
}

void findRowComponents(const LiveSource &Live, Report Found) {
  forEach<ExtVectorElementExpr>(Live, [&](auto &E, auto &) {
    SmallVector<uint32_t> Columns;
    const MatrixSingleSubscriptExpr *Row = dialect::swizzledRow(E, Columns);
    if (Row && Columns.size() == 1)
      Found(E.getAccessorLoc(), "");
  });
}

void findMemberMatrices(const LiveSource &Live, Report Found) {
  forEach<MemberExpr>(Live, [&](const MemberExpr &E, auto &) {
    const auto Own = dialect::Shape::of(E.getType());
    if (!Own || !Own->isMatrix() || !dialect::isInConstantBuffer(E))
      return;
    const unsigned Length =
        dialect::isRowMajor(*Live.AST, E.getType()) ? Own->Columns : Own->Rows;
    if (Length < Own->count() &&
        Length * Live.AST->getTypeSize(Own->Element) % 128 != 0)
      Found(E.getExprLoc(), E.getMemberDecl()->getName());
  });
}

void findMatrixSplats(const LiveSource &Live, Report Found) {
  forEach<CastExpr>(Live, [&](const CastExpr &Cast, auto &) {
    const auto To = dialect::Shape::of(Cast.getType());
    const auto From = dialect::Shape::of(Cast.getSubExpr()->getType());
    if (Cast.getCastKind() != CK_HLSLAggregateSplatCast || !To || !From ||
        !To->isMatrix())
      return;
    bool IsTrue = true;
    Cast.getSubExpr()->EvaluateAsBooleanCondition(IsTrue, *Live.AST);
    const bool KeepsBits = Live.AST->getIntWidth(To->Element) ==
                               Live.AST->getIntWidth(From->Element) &&
                           (!IsTrue || To->Element->isFloatingType() ==
                                           From->Element->isFloatingType());
    if (!KeepsBits)
      Found(Cast.getExprLoc(), "");
  });
}

void findRawMatrixLoads(const LiveSource &Live, Report Found) {
  forEach<CallExpr>(Live, [&](const Expr &E, auto &) {
    if (dialect::loadsRawMatrix(E) &&
        !dialect::isRowMajor(*Live.AST, E.getType()))
      Found(E.getExprLoc(), "");
  });
}

void findBoolMatrices(const LiveSource &Live, Report Found) {
  forEach<Expr>(Live, [&](const Expr &E, auto &) {
    if (isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr, CallExpr>(E) &&
        E.getType()->isConstantMatrixBoolType())
      Found(E.getExprLoc(), "");
  });
}

} // namespace dxstep::defects
