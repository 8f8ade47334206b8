#include "extensions/prune/Prune.h"
#include "frontend/Unreached.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace dxstep {

namespace {

class Deferrer : public ASTConsumer {
public:
  explicit Deferrer(std::vector<DeferredFunction> &Deferred)
      : Deferred(Deferred) {}

  void Initialize(ASTContext &Context) override { Symbols.emplace(Context); }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      visit(*D);
    return true;
  }

private:
  void visit(Decl &D) {
    if (D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation()))
      return;
    if (isa<NamespaceDecl, HLSLBufferDecl, ExportDecl, LinkageSpecDecl>(D))
      for (Decl *Inner : cast<DeclContext>(D).decls())
        visit(*Inner);
    auto *F = dyn_cast<FunctionDecl>(&D);
    if (!F || !F->doesThisDeclarationHaveABody() || F->isInvalidDecl() ||
        F->isTemplated() || isAlwaysKept(*F) ||
        !F->getASTContext().DeclMustBeEmitted(F))
      return;
    // Clang settles a linkage when first asked. That of a static local has to
    // stay internal, as DXIL has no linkonce_odr.
    for (const Decl *Local : F->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Local))
        Variable->getLinkageInternal();
    F->setImplicitlyInline();
    Deferred.push_back({F->getNameAsString(), Symbols->getName(F)});
  }

  std::vector<DeferredFunction> &Deferred;
  std::optional<ASTNameGenerator> Symbols;
};

class PruneHooks : public Hooks {
public:
  explicit PruneHooks(std::vector<DeferredFunction> &Deferred)
      : Deferred(Deferred) {}

  std::vector<std::unique_ptr<ASTConsumer>>
  createConsumers(CompilerInstance &) override {
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<Deferrer>(Deferred));
    return Consumers;
  }

private:
  std::vector<DeferredFunction> &Deferred;
};

} // namespace

std::unique_ptr<Hooks>
createPruneHooks(std::vector<DeferredFunction> &Deferred) {
  return std::make_unique<PruneHooks>(Deferred);
}

std::string listLeftOut(const llvm::Module &M,
                        ArrayRef<DeferredFunction> Deferred) {
  constexpr size_t MostNames = 12;
  SmallVector<StringRef> Names;
  for (const DeferredFunction &F : Deferred)
    if (!M.getFunction(F.Symbol))
      Names.push_back(F.Name);
  if (Names.empty())
    return "";
  std::string Note =
      "Left out: " + llvm::join(ArrayRef(Names).take_front(MostNames), ", ");
  if (Names.size() > MostNames)
    Note += " and " + llvm::utostr(Names.size() - MostNames) + " more";
  return Note + ".";
}

void keepUninlined(llvm::Module &M, ArrayRef<DeferredFunction> Deferred) {
  for (const DeferredFunction &Each : Deferred)
    if (llvm::Function *F = M.getFunction(Each.Symbol);
        F && F->hasFnAttribute(llvm::Attribute::NoInline))
      F->setLinkage(llvm::GlobalValue::ExternalLinkage);
}

} // namespace dxstep
