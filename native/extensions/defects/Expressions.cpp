// Expressions that Clang accepts, and takes to mean something else than DXC
// does:
//
//   int2 n = a < b;        true is -1, and not 1
//   size *= 0.5;           on integers, a multiplication by 0
//   double d = 0.1;        the float that is nearest to 0.1

#include "extensions/language/Expressions.h"
#include "extensions/defects/InSource.h"
#include "extensions/language/Literals.h"
#include "extensions/language/Shapes.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace dxstep::defects {

void findVectorTruths(const LiveSource &Live, Report Found) {
  forEach<BinaryOperator>(Live, [&](auto &E, const LiveStatement &S) {
    if (!S.AsBool && E.getType()->isVectorType() &&
        !E.getType()->hasBooleanRepresentation() &&
        (E.isComparisonOp() || E.isLogicalOp()))
      Found(E.getOperatorLoc(), "");
  });
}

/// Whether it matters that \p E converts \p Right to \p Own before it computes.
static bool cutsOperand(const ASTContext &AST, const BinaryOperator &E,
                        QualType Own, const Expr &Right) {
  const std::optional<dialect::Shape> Given =
      dialect::Shape::of(Right.getType());
  if (!Given || E.isShiftAssignOp() ||
      dialect::commonElement(AST, Own, Given->Element) == Own)
    return false;
  if (Given->Element->isIntegerType())
    return E.getOpcode() == BO_DivAssign || E.getOpcode() == BO_RemAssign;
  llvm::APFloat Fixed(0.0);
  return Own->isIntegerType() &&
         !(Right.EvaluateAsFloat(Fixed, AST) && Fixed.isInteger());
}

void findCutOperands(const LiveSource &Live, Report Found) {
  forEach<CompoundAssignOperator>(Live, [&](auto &E, auto &) {
    const std::optional<dialect::Shape> Own = dialect::Shape::of(E.getType());
    if (Own && !Own->isScalar() &&
        cutsOperand(*Live.AST, E, Own->Element, *E.getRHS()->IgnoreImpCasts()))
      Found(E.getOperatorLoc(), E.getOpcodeStr());
  });
}

void findBoolArithmetic(const LiveSource &Live, Report Found) {
  forEach<BinaryOperator>(Live, [&](auto &E, auto &) {
    if (E.getType()->isExtVectorBoolType() &&
        (E.isAdditiveOp() || E.isShiftOp()))
      Found(E.getOperatorLoc(), E.getOpcodeStr());
  });
  forEach<UnaryOperator>(Live, [&](auto &E, auto &) {
    if (E.getType()->isExtVectorBoolType() &&
        (E.getOpcode() == UO_Minus || E.getOpcode() == UO_Not))
      Found(E.getOperatorLoc(), UnaryOperator::getOpcodeStr(E.getOpcode()));
  });
}

void findBoolArguments(const LiveSource &Live, Report Found) {
  forEach<HLSLOutArgExpr>(Live, [&](const HLSLOutArgExpr &E, auto &) {
    if (E.getType()->isExtVectorBoolType() &&
        dialect::Shape::of(E.getType())->count() > 1)
      Found(E.getArgLValue()->getExprLoc(), "");
  });
}

void findDiscardedCasts(const LiveSource &Live, Report Found) {
  forEach<Stmt>(Live, [&](const Stmt &User, auto &) {
    for (Stmt *Operand : const_cast<Stmt &>(User).children())
      if (dialect::discardedCast(User, Operand))
        Found(Operand->getBeginLoc(), "");
  });
}

void findSkippedEffects(const LiveSource &Live, Report Found) {
  if (Live.AST->getLangOpts().getHLSLVersion() >= LangOptions::HLSL_2021)
    return;
  auto HasEffect = [&](const Expr *E) {
    return E->HasSideEffects(*Live.AST, /*IncludePossibleEffects=*/false);
  };
  forEach<BinaryOperator>(Live, [&](auto &E, auto &) {
    if (E.isLogicalOp() && HasEffect(E.getRHS()))
      Found(E.getOperatorLoc(), E.getOpcodeStr());
  });
  forEach<ConditionalOperator>(Live, [&](auto &E, auto &) {
    if (HasEffect(E.getTrueExpr()) || HasEffect(E.getFalseExpr()))
      Found(E.getQuestionLoc(), "?:");
  });
}

void findEndedScopes(const LiveSource &Live, Report Found) {
  if (Live.AST->getLangOpts().getHLSLVersion() >= LangOptions::HLSL_2021)
    return;
  // For each name of a loop's variable, that variable and its loop's block.
  std::multimap<DeclarationName, std::pair<const Decl *, const Stmt *>>
      Counters;
  forEach<CompoundStmt>(Live, [&](const CompoundStmt &Block, auto &) {
    for (const Stmt *S : Block.body())
      if (const auto *Loop = dyn_cast<ForStmt>(S->stripLabelLikeStatements()))
        if (const auto *First = dyn_cast_or_null<DeclStmt>(Loop->getInit()))
          for (const Decl *D : First->decls())
            if (const auto *Counter = dyn_cast<VarDecl>(D))
              Counters.insert({Counter->getDeclName(), {Counter, &Block}});
  });
  auto IsBefore = [&](SourceLocation A, SourceLocation B) {
    return Live.AST->getSourceManager().isBeforeInTranslationUnit(A, B);
  };
  forEach<DeclRefExpr>(Live, [&](const DeclRefExpr &Use, auto &) {
    const ValueDecl &Taken = *Use.getDecl();
    for (const auto &Entry :
         llvm::make_range(Counters.equal_range(Taken.getDeclName())))
      if (const auto [Counter, Block] = Entry.second;
          IsBefore(Taken.getLocation(), Counter->getLocation()) &&
          IsBefore(Counter->getLocation(), Use.getLocation()) &&
          IsBefore(Use.getLocation(), Block->getEndLoc()))
        Found(Use.getLocation(), Taken.getName());
  });
}

/// From HLSL 202x on, a number without a suffix has 32 bits to DXC too.
static bool hasWideLiterals(const LiveSource &Live) {
  return llvm::none_of(Live.Args, [](StringRef Arg) {
    return Arg.ends_with("202x") || Arg.ends_with("202y");
  });
}

void findWrappedLiterals(const LiveSource &Live, Report Found) {
  if (hasWideLiterals(Live))
    forEach<Stmt>(Live, [&](const Stmt &User, auto &) {
      for (Stmt *Operand : const_cast<Stmt &>(User).children())
        if (dialect::widenLiteral(*Live.AST, User, Operand) != Operand)
          Found(Operand->getBeginLoc(), "");
    });
}

void findRoundedLiterals(const LiveSource &Live, Report Found) {
  if (!hasWideLiterals(Live))
    return;
  const SourceManager &Sources = Live.AST->getSourceManager();
  forEach<CastExpr>(Live, [&](auto &Cast, auto &) {
    if (Cast.getCastKind() != CK_FloatingCast ||
        !Cast.getType()->isDoubleType())
      return;
    const Expr *E = Cast.getSubExpr()->IgnoreParens();
    if (const auto *Sign = dyn_cast<UnaryOperator>(E))
      E = Sign->getSubExpr();
    const auto *Number = dyn_cast<FloatingLiteral>(E);
    if (!Number || Number->isExact() || Number->getLocation().isInvalid())
      return;
    SmallString<32> Buffer;
    if (!llvm::isAlpha(
            Lexer::getSpelling(Sources.getSpellingLoc(Number->getLocation()),
                               Buffer, Sources, Live.AST->getLangOpts())
                .back()))
      Found(Number->getLocation(), "");
  });
}

/// Whether \p E has 64 bits only for a sizeof among its terms.
static bool isWidenedBySize(const ASTContext &AST, const Expr *E) {
  E = E->IgnoreParens();
  const auto *Terms = dyn_cast<BinaryOperator>(E);
  if (!Terms || !(Terms->isAdditiveOp() || Terms->getOpcode() == BO_Mul))
    return isa<UnaryExprOrTypeTraitExpr>(E);
  auto IsNarrow = [&](const Expr *Term) {
    return AST.getTypeSize(Term->IgnoreImpCasts()->getType()) < 64;
  };
  const bool Left = isWidenedBySize(AST, Terms->getLHS());
  const bool Right = isWidenedBySize(AST, Terms->getRHS());
  return (Left || Right) && (Left || IsNarrow(Terms->getLHS())) &&
         (Right || IsNarrow(Terms->getRHS()));
}

void findWideSizes(const LiveSource &Live, Report Found) {
  // Only these let the upper half of a number reach the result.
  auto ReadsUpperHalf = [](const Expr &E) {
    if (const auto *Cast = dyn_cast<CastExpr>(&E))
      return Cast->getCastKind() == CK_IntegralToFloating;
    const auto *Binary = dyn_cast<BinaryOperator>(&E);
    return Binary &&
           (Binary->isComparisonOp() ||
            llvm::is_contained({BO_Div, BO_Rem, BO_Shr}, Binary->getOpcode()));
  };
  forEach<Expr>(Live, [&](const Expr &E, auto &) {
    if (ReadsUpperHalf(E))
      for (const Stmt *Child : E.children())
        if (const auto *Operand = cast<Expr>(Child);
            isWidenedBySize(*Live.AST, Operand) &&
            !Operand->isEvaluatable(*Live.AST))
          Found(Operand->getBeginLoc(), "");
  });
}

void findBoolLoads(const LiveSource &Live, Report Found) {
  forEach<ImplicitCastExpr>(Live, [&](auto &Cast, auto &) {
    if (Cast.getCastKind() == CK_LValueToRValue &&
        Cast.getType()->hasBooleanRepresentation() &&
        llvm::is_contained({LangAS::hlsl_constant, LangAS::hlsl_device},
                           Cast.getSubExpr()->getType().getAddressSpace()))
      Found(Cast.getExprLoc(), "");
  });
  forEach<CXXMemberCallExpr>(Live, [&](auto &Call, auto &) {
    if (Call.getType()->hasBooleanRepresentation() &&
        Call.getObjectType()->isHLSLResourceRecord())
      Found(Call.getExprLoc(), "");
  });
}

void findStatusLoads(const LiveSource &Live, Report Found) {
  forEach<CXXMemberCallExpr>(Live, [&](auto &Call, auto &) {
    if (Call.getNumArgs() == 2 &&
        (Call.getType()->isRecordType() || Call.getType()->isArrayType()) &&
        Call.getObjectType()->isHLSLResourceRecord())
      Found(Call.getExprLoc(), "");
  });
}

void findFastArithmetic(const LiveSource &Live, Report Found) {
  if (!llvm::is_contained(Live.Args, "-Gis"))
    return;
  auto IsFloat = [](const Stmt *S) {
    const auto Own = dialect::Shape::of(cast<Expr>(S)->getType());
    return Own && Own->Element->isFloatingType();
  };
  const Expr *First = nullptr;
  forEach<Expr>(Live, [&](const Expr &E, auto &) {
    const auto *Binary = dyn_cast<BinaryOperator>(&E);
    const bool Computes =
        Binary ? Binary->getOpcode() != BO_Assign
               : isa<CallExpr>(E) &&
                     !isa<CXXOperatorCallExpr, CXXMemberCallExpr>(E);
    if (Computes && llvm::any_of(E.children(), IsFloat) &&
        (!First || Live.AST->getSourceManager().isBeforeInTranslationUnit(
                       E.getExprLoc(), First->getExprLoc())))
      First = &E;
  });
  if (First)
    Found(First->getExprLoc(), "");
}

} // namespace dxstep::defects
