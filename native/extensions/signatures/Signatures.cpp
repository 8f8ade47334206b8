#include "extensions/signatures/Signatures.h"
#include "extensions/signatures/Flatten.h"
#include "extensions/signatures/Wrapper.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Decl.h"

namespace dxstep {

namespace {

/// Clang would take a system value that is hidden from it for an input of the
/// user's own, in a compute shader that it wraps itself.
class ComputeInputCheck : public clang::ASTConsumer {
public:
  explicit ComputeInputCheck(const Markup &Marks) : Marks(Marks) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override {
    for (const clang::Decl *D : Group) {
      const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(D);
      const auto *Shader = D->getAttr<clang::HLSLShaderAttr>();
      if (!Function || !Shader || Shader->getType() != llvm::Triple::Compute ||
          !Function->isThisDeclarationADefinition() ||
          D->getASTContext().getDiagnostics().hasErrorOccurred())
        continue;
      Interface In{.Where = Place::ComputeIn};
      for (const clang::ParmVarDecl *Parameter : Function->parameters())
        flatten(In, *Parameter,
                Parameter->getOriginalType().getNonReferenceType(), "", Marks);
    }
    return true;
  }

private:
  const Markup &Marks;
};

class SignatureHooks : public Hooks {
public:
  SignatureHooks(std::vector<WrappedEntry> &Entries, Planner Plan)
      : Entries(Entries), Plan(Plan) {}

  std::vector<std::unique_ptr<clang::ASTConsumer>>
  createConsumers(clang::CompilerInstance &) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> Consumers;
    Consumers.push_back(createEntryWrapper(Marks, Entries, Plan));
    Consumers.push_back(std::make_unique<ComputeInputCheck>(Marks));
    return Consumers;
  }

  void rewriteTokens(SourcePart &Part) override {
    markEntryPoints(Part, Marks);
  }

private:
  Markup Marks;
  std::vector<WrappedEntry> &Entries;
  Planner Plan;
};

} // namespace

std::unique_ptr<Hooks> createSignatureHooks(std::vector<WrappedEntry> &Entries,
                                            Planner Plan) {
  return std::make_unique<SignatureHooks>(Entries, Plan);
}

} // namespace dxstep
