#include "frontend/Unreached.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace dxstep;

/// Clang gives the attribute to the function that -E names, too. A stage of ray
/// tracing, or what an option exports, has a visibility instead.
bool dxstep::isAlwaysKept(const FunctionDecl &F) {
  const bool IsLibrary =
      F.getASTContext().getTargetInfo().getTriple().getEnvironment() ==
      llvm::Triple::Library;
  return any_of(F.redecls(), [&](const FunctionDecl *Each) {
    return Each->hasAttr<HLSLShaderAttr>() || Each->hasAttr<VisibilityAttr>() ||
           (IsLibrary && Each->isInExportDeclContext());
  });
}

/// Whether \p S only names a variable, or a part of one.
static bool isAccess(const Stmt &S) {
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&S))
    return Cast->getCastKind() != CK_LValueToRValue;
  return isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr, ExtVectorElementExpr,
             MatrixSubscriptExpr, MatrixSingleSubscriptExpr, ParenExpr,
             OpaqueValueExpr>(S);
}

namespace {

class UseFinder : public DynamicRecursiveASTVisitor {
public:
  UseFinder(const SourceManager &Sources, const FunctionSet &Candidates)
      : Sources(Sources), Candidates(Candidates) {
    ShouldVisitTemplateInstantiations = ShouldVisitImplicitCode = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  /// The candidates that have to stay, whatever calls them.
  SmallVector<const FunctionDecl *> Needed;
  llvm::DenseMap<const FunctionDecl *, SmallVector<const FunctionDecl *>>
      Callees;

  bool TraverseDecl(Decl *D) override {
    if (!D || isBuiltIn(*D))
      return true;
    const auto *F = dyn_cast<FunctionDecl>(D);
    const llvm::SaveAndRestore In(Owner, Candidates.contains(F) ? F : Owner);
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool TraverseStmt(Stmt *S) override {
    if (!S)
      return true;
    const llvm::SaveAndRestore In(Way, isAccess(*S) ? Way : S->getStmtClass());
    return DynamicRecursiveASTVisitor::TraverseStmt(S);
  }

  /// An `out` argument stands behind one of these.
  bool VisitOpaqueValueExpr(OpaqueValueExpr *E) override {
    return !Seen.insert(E).second || TraverseStmt(E->getSourceExpr());
  }
  bool VisitDeclRefExpr(DeclRefExpr *E) override { return use(*E->getDecl()); }
  bool VisitMemberExpr(MemberExpr *E) override {
    return use(*E->getMemberDecl());
  }

private:
  bool isBuiltIn(const Decl &D) const {
    return !isa<TranslationUnitDecl>(D) &&
           (D.getLocation().isInvalid() ||
            Sources.isInSystemHeader(D.getLocation()));
  }

  bool use(const ValueDecl &Used) {
    const auto *F = dyn_cast<FunctionDecl>(&Used);
    const auto *Variable = dyn_cast<VarDecl>(&Used);
    if (F && Candidates.contains(F->getDefinition())) {
      (Owner ? Callees[Owner] : Needed).push_back(F->getDefinition());
    } else if (Owner && (F || (Variable && Variable->hasGlobalStorage())) &&
               !isBuiltIn(Used)) {
      // A method is emitted only if it is called, and it may use a variable.
      auto &Found = Users[{&Used, Way}];
      if (Found.size() < Witnesses && Found.insert(Owner).second)
        Needed.push_back(Owner);
    }
    return true;
  }

  const SourceManager &Sources;
  const FunctionSet &Candidates;
  /// The candidate that the walk is in, if any.
  const FunctionDecl *Owner = nullptr;
  /// What the expression that the walk is in does with its operands.
  unsigned Way = Stmt::NoStmtClass;
  llvm::DenseMap<std::pair<const ValueDecl *, unsigned>,
                 llvm::SmallPtrSet<const FunctionDecl *, Witnesses>>
      Users;
  llvm::DenseSet<const OpaqueValueExpr *> Seen;
};

} // namespace

FunctionSet dxstep::findUnreached(ASTContext &Context,
                                  FunctionSet Definitions) {
  UseFinder Uses(Context.getSourceManager(), Definitions);
  Uses.TraverseAST(Context);
  while (!Uses.Needed.empty())
    if (const FunctionDecl *F = Uses.Needed.pop_back_val();
        Definitions.erase(F))
      llvm::append_range(Uses.Needed, Uses.Callees.lookup(F));
  return Definitions;
}
