// Hooks that look at the user's declarations before their code is generated.

#ifndef DXSTEP_EXTENSIONS_LIBRARIES_DECLARATIONS_H
#define DXSTEP_EXTENSIONS_LIBRARIES_DECLARATIONS_H

#include "support/Hooks.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"

namespace dxstep {

class DeclarationHooks : public Hooks {
protected:
  /// Called for each valid declaration that is in no function or class.
  virtual void match(clang::Decl &D) = 0;

  /// Null unless \p D defines a function that could be exported.
  static clang::FunctionDecl *asDefinition(clang::Decl &D) {
    auto *F = llvm::dyn_cast<clang::FunctionDecl>(&D);
    return F && F->doesThisDeclarationHaveABody() && !F->isTemplated() &&
                   !llvm::isa<clang::CXXMethodDecl>(F)
               ? F
               : nullptr;
  }

private:
  struct Consumer : clang::ASTConsumer {
    explicit Consumer(DeclarationHooks &Owner) : Owner(Owner) {}

    bool HandleTopLevelDecl(clang::DeclGroupRef Group) override {
      for (clang::Decl *D : Group) {
        if (D->isInvalidDecl() ||
            D->getASTContext().getSourceManager().isInSystemHeader(
                D->getLocation()))
          continue;
        Owner.match(*D);
        if (llvm::isa<clang::NamespaceDecl, clang::ExportDecl>(D))
          for (clang::Decl *Inner : llvm::cast<clang::DeclContext>(D)->decls())
            HandleTopLevelDecl(clang::DeclGroupRef(Inner));
      }
      return true;
    }

    DeclarationHooks &Owner;
  };

  std::vector<std::unique_ptr<clang::ASTConsumer>>
  createConsumers(clang::CompilerInstance &) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<Consumer>(*this));
    return Consumers;
  }
};

} // namespace dxstep

#endif
