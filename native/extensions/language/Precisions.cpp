#include "extensions/language/Precisions.h"
#include "extensions/language/Literals.h"
#include "extensions/precision/Precision.h"
#include "clang/Sema/Lookup.h"

namespace dxstep::dialect {

namespace {
/// In the order in which they prevail in an operation.
enum class Precision : uint8_t { Literal, Least, Sixteen, Full };
} // namespace

static Precision precisionOf(QualType Type) {
  for (const auto *Alias = Type.getNonReferenceType()->getAs<TypedefType>();
       Alias; Alias = Alias->desugar()->getAs<TypedefType>())
    if (const StringRef Name = Alias->getDecl()->getName();
        Name.starts_with("min1") && !isUsers(*Alias->getDecl()))
      return Name.starts_with("min16") ? Precision::Sixteen : Precision::Least;
  return isMinPrecision(Type) ? Precision::Sixteen : Precision::Full;
}

static Precision precisionOf(const Sema &S, const Expr &Value) {
  const Expr *E = Value.IgnoreParenImpCasts();
  auto Greatest = [&](auto Parts) {
    Precision Found = Precision::Literal;
    for (const Stmt *Part : Parts)
      Found = std::max(Found, precisionOf(S, *cast<Expr>(Part)));
    return Found;
  };
  if (isLiteral(S, E))
    return Precision::Literal;
  if (isa<UnaryOperator, BinaryOperator>(E))
    return Greatest(E->children());
  if (isa<ConditionalOperator>(E))
    return Greatest(llvm::drop_begin(E->children()));
  if (isa<ExtVectorElementExpr, ArraySubscriptExpr, MatrixElementExpr,
          MatrixSubscriptExpr, MatrixSingleSubscriptExpr>(E))
    return precisionOf(S, *cast<Expr>(*E->child_begin()));
  // An intrinsic's result is as precise as its arguments.
  const auto *Call = dyn_cast<CallExpr>(E);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (Callee && !isUsers(*Callee) && !isa<CXXMethodDecl>(Callee) &&
      Call->getNumArgs())
    return Greatest(Call->arguments());
  return precisionOf(E->getType());
}

unsigned costOfPrecisions(const Sema &S, const FunctionDecl &Function,
                          ArrayRef<Expr *> Args) {
  if (!isUsers(Function))
    return 0;
  unsigned Sum = 0;
  for (auto [Arg, Parameter] : llvm::zip(Args, Function.parameters())) {
    const Precision Has = precisionOf(S, *Arg);
    const Precision Wants = precisionOf(Parameter->getType());
    // Literals decide only where nothing else does, and for full precision.
    if (Has == Precision::Literal)
      Sum += Wants != Precision::Full;
    else if (Has != Wants)
      Sum += (Args.size() + 1) * (Has < Wants ? 1 : 2);
  }
  return Sum;
}

/// A digit for each parameter.
static std::string precisionsOf(const FunctionDecl &Function) {
  std::string Digits;
  for (const ParmVarDecl *Parameter : Function.parameters())
    Digits +=
        std::to_string(llvm::to_underlying(precisionOf(Parameter->getType())));
  return Digits;
}

OverloadKind checkOverload(Sema &S, Scope *In, FunctionDecl *New,
                           const LookupResult &Old, NamedDecl *&Match,
                           bool IsUsing) {
  const OverloadKind Clangs =
      stock::checkOverload(S, In, New, Old, Match, IsUsing);
  if (Clangs != OverloadKind::Match || !isa<FunctionDecl>(Match) ||
      !isUsers(*New))
    return Clangs;
  const std::string Own = precisionsOf(*New);
  for (NamedDecl *D : Old)
    if (auto *Function = dyn_cast<FunctionDecl>(D);
        Function && precisionsOf(*Function) == Own &&
        !S.IsOverload(New, Function, /*UseMemberUsingDeclRules=*/false)) {
      Match = Function;
      return Clangs;
    }
  // The tag gives it a symbol of its own.
  const std::string Text = "precision" + Own;
  StringRef Tag = Text;
  New->addAttr(AbiTagAttr::CreateImplicit(S.Context, &Tag, 1));
  Match = nullptr;
  return OverloadKind::Overload;
}

} // namespace dxstep::dialect
