// Collects the statements and declarations that can bear on the result.

#include "extensions/defects/InSource.h"
#include "frontend/FileSystem.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace dxstep::defects {

/// Whether \p S cares only for the truth of its operand \p Index.
static bool takesBool(const Stmt &S, size_t Index, bool AsBool) {
  if (const auto *Cast = dyn_cast<CastExpr>(&S))
    return AsBool || Cast->getType()->hasBooleanRepresentation();
  if (const auto *Call = dyn_cast<CallExpr>(&S)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    return Callee && Callee->getIdentifier() &&
           llvm::is_contained({"any", "all"}, Callee->getName());
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    return Binary->isLogicalOp() || (AsBool && Binary->isBitwiseOp());
  if (const auto *Unary = dyn_cast<UnaryOperator>(&S))
    return Unary->getOpcode() == UO_LNot;
  if (isa<ConditionalOperator>(S))
    return AsBool || Index == 0;
  return AsBool && isa<ParenExpr, ExtVectorElementExpr, ArraySubscriptExpr,
                       MaterializeTemporaryExpr>(S);
}

/// The branch of \p S that a constant condition rules out, if there is one.
static const Stmt *deadBranch(const Stmt &S, const ASTContext &AST) {
  const auto *If = dyn_cast<IfStmt>(&S);
  bool Taken = false;
  if (!If || !If->getCond() ||
      !If->getCond()->EvaluateAsBooleanCondition(Taken, AST))
    return nullptr;
  return Taken ? If->getElse() : If->getThen();
}

namespace {

class Walker {
public:
  explicit Walker(LiveSource &Live) : Live(Live) {}

  void run() {
    reachRoots(*Live.AST->getTranslationUnitDecl());
    // The list grows meanwhile.
    for (size_t Next = 0; Next < Live.Statements.size(); ++Next)
      visit(Live.Statements[Next]);
  }

private:
  void reachRoots(const DeclContext &Scope) {
    for (const Decl *D : Scope.noload_decls()) {
      if (const auto *Function = dyn_cast<FunctionDecl>(D);
          Function &&
          (Function->hasAttr<HLSLShaderAttr>() || D->isInExportDeclContext()))
        reach(*Function);
      else if (isa<NamespaceDecl, ExportDecl>(D))
        reachRoots(*cast<DeclContext>(D));
    }
  }

  void reach(const ValueDecl &D) {
    const SourceManager &Sources = Live.AST->getSourceManager();
    if (!Seen.insert(&D).second ||
        isBuiltIn(Sources.getFilename(Sources.getFileLoc(D.getLocation()))))
      return;
    Live.Declarations.push_back(&D);
    if (const auto *Function = dyn_cast<FunctionDecl>(&D))
      add({Function->getBody(), Function, /*AsBool=*/false});
    else if (const auto *Variable = dyn_cast<VarDecl>(&D);
             Variable && Variable->hasGlobalStorage())
      add({Variable->getInit(), nullptr, /*AsBool=*/false});
  }

  /// An operand of ?: or an out argument may be shared.
  void add(LiveStatement S) {
    if (S.Node && Seen.insert(S.Node).second)
      Live.Statements.push_back(S);
  }

  void visit(LiveStatement S) {
    if (const auto *Use = dyn_cast<DeclRefExpr>(S.Node))
      reach(*Use->getDecl());
    else if (const auto *Member = dyn_cast<MemberExpr>(S.Node))
      reach(*Member->getMemberDecl());
    else if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(S.Node))
      add({Opaque->getSourceExpr(), S.In, S.AsBool});
    const Stmt *Dead = deadBranch(*S.Node, *Live.AST);
    size_t Index = 0;
    for (const Stmt *Child : S.Node->children())
      add({Child == Dead ? nullptr : Child, S.In,
           takesBool(*S.Node, Index++, S.AsBool)});
  }

  LiveSource &Live;
  llvm::DenseSet<const void *> Seen;
};

} // namespace

void LiveSource::walk(const ASTContext &Context) {
  AST = &Context;
  Walker(*this).run();
}

} // namespace dxstep::defects
