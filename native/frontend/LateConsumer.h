// Stands in for a consumer of the AST that is made after parsing has begun, and
// then tells it all that it has missed.

#ifndef DXSTEP_FRONTEND_LATECONSUMER_H
#define DXSTEP_FRONTEND_LATECONSUMER_H

#include "frontend/Unreached.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclGroup.h"
#include <functional>
#include <memory>
#include <vector>

namespace dxstep {

/// It passes on the calls that Clang's code generator takes for HLSL.
class LateConsumer : public clang::ASTConsumer {
public:
  /// Takes the place of any earlier one, which has then used up the past.
  void attach(std::unique_ptr<ASTConsumer> Next) {
    Target = Next.release();
    catchUp();
  }

  /// After \p Count more functions, the rest waits for the end of the source.
  /// The unreached functions among it are then left out.
  void holdAfter(unsigned Count) { Allowed = Count; }
  bool holds() const { return Allowed == 0U; }

  void Initialize(clang::ASTContext &Context) override {
    pass([&](ASTConsumer &To) { To.Initialize(Context); });
  }
  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override {
    const auto *F =
        Group.isSingleDecl()
            ? llvm::dyn_cast<clang::FunctionDecl>(Group.getSingleDecl())
            : nullptr;
    if (holds() && F && F->doesThisDeclarationHaveABody() &&
        !F->isTemplateInstantiation() && !llvm::isa<clang::CXXMethodDecl>(F) &&
        !isAlwaysKept(*F) && F->getASTContext().DeclMustBeEmitted(F))
      LeftOut.insert(F);
    pass([=, this](ASTConsumer &To) {
      if (!LeftOut.contains(F))
        To.HandleTopLevelDecl(Group);
    });
    if (Allowed > 0U && llvm::any_of(Group, llvm::IsaPred<clang::FunctionDecl>))
      --*Allowed;
    return true;
  }
  void HandleInlineFunctionDefinition(clang::FunctionDecl *D) override {
    pass([=](ASTConsumer &To) { To.HandleInlineFunctionDefinition(D); });
  }
  void HandleTagDeclDefinition(clang::TagDecl *D) override {
    pass([=](ASTConsumer &To) { To.HandleTagDeclDefinition(D); });
  }
  void HandleTagDeclRequiredDefinition(const clang::TagDecl *D) override {
    pass([=](ASTConsumer &To) { To.HandleTagDeclRequiredDefinition(D); });
  }
  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl *D) override {
    pass([=](ASTConsumer &To) { To.HandleCXXStaticMemberVarInstantiation(D); });
  }
  void CompleteTentativeDefinition(clang::VarDecl *D) override {
    pass([=](ASTConsumer &To) { To.CompleteTentativeDefinition(D); });
  }
  void CompleteExternalDeclaration(clang::DeclaratorDecl *D) override {
    pass([=](ASTConsumer &To) { To.CompleteExternalDeclaration(D); });
  }
  void HandleVTable(clang::CXXRecordDecl *D) override {
    pass([=](ASTConsumer &To) { To.HandleVTable(D); });
  }
  void HandleTranslationUnit(clang::ASTContext &Context) override {
    if (!LeftOut.empty() && !Context.getDiagnostics().hasErrorOccurred())
      LeftOut = findUnreached(Context, std::move(LeftOut));
    pass([&](ASTConsumer &To) { To.HandleTranslationUnit(Context); });
    catchUp();
  }

private:
  void pass(std::function<void(ASTConsumer &)> Call) {
    if (Target && !holds())
      Call(*Target);
    else
      Missed.push_back(std::move(Call));
  }

  void catchUp() {
    for (const auto &Call : std::exchange(Missed, {}))
      Call(*Target);
  }

  std::optional<unsigned> Allowed;
  /// Until the end of the source, all that might be.
  FunctionSet LeftOut;
  /// Never freed, as the AST is not.
  ASTConsumer *Target = nullptr;
  std::vector<std::function<void(ASTConsumer &)>> Missed;
};

} // namespace dxstep

#endif
