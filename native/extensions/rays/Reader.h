// Each part of ray tracing that Clang lacks is read in two goes: it is taken
// out of the tokens, and then matched with the declarations that Clang parses.

#ifndef DXSTEP_EXTENSIONS_RAYS_READER_H
#define DXSTEP_EXTENSIONS_RAYS_READER_H

#include "extensions/language/Tokens.h"
#include "extensions/rays/Rays.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/TargetInfo.h"

namespace dxstep {

class RayReader : public Hooks {
public:
  explicit RayReader(RayFindings &Found) : Found(Found) {}

protected:
  virtual void take(Tokens &Source) = 0;
  /// Called for each of the user's declarations that is in no function or
  /// class, before its code is generated.
  virtual void match(clang::Decl &D) = 0;

  const llvm::Triple &target() const { return PP->getTargetInfo().getTriple(); }
  void fail(clang::SourceLocation Where, const llvm::Twine &Text) const {
    PP->Diag(Where, PP->getDiagnostics().getCustomDiagID(
                        clang::DiagnosticsEngine::Error, "%0"))
        << Text.str();
  }

  RayFindings &Found;

private:
  struct Consumer : clang::ASTConsumer {
    explicit Consumer(RayReader &Owner) : Owner(Owner) {}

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

    RayReader &Owner;
  };

  std::vector<std::unique_ptr<clang::ASTConsumer>>
  createConsumers(clang::CompilerInstance &) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<Consumer>(*this));
    return Consumers;
  }

  void rewriteTokens(clang::Preprocessor &Given) override {
    PP = &Given;
    applyRewrites(Given, {[this](Tokens &Source) { take(Source); }});
  }

  clang::Preprocessor *PP = nullptr;
};

} // namespace dxstep

#endif
