// The one table of extensions. Each hook of a run goes to all of them, in
// order.

#include "extensions/Extensions.h"
#include "extensions/idioms/Idioms.h"
#include "extensions/language/Language.h"
#include "extensions/memory/Variables.h"
#include "extensions/resources/Resources.h"
#include "extensions/signatures/Signatures.h"
#include "extensions/stages/Stages.h"
#include "clang/AST/ASTConsumer.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dxstep {

using Factory = std::unique_ptr<Hooks> (*)();

constexpr Factory Table[] = {
    createLanguageExtension, createSignatureExtension, createResourceExtension,
    createMemoryExtension,   createIdiomExtension,     createStageRepairs,
};

namespace {

class AllExtensions : public Hooks {
public:
  AllExtensions() {
    for (Factory Create : Table)
      Members.push_back(Create());
  }

  void adjustArguments(std::vector<std::string> &Args) override {
    for (auto &Member : Members)
      Member->adjustArguments(Args);
  }

  void rewriteSource(StringRef Path, std::string &Text) override {
    for (auto &Member : Members)
      Member->rewriteSource(Path, Text);
  }

  void adjustCompiler(clang::CompilerInstance &Compiler) override {
    for (auto &Member : Members)
      Member->adjustCompiler(Compiler);
  }

  std::vector<std::unique_ptr<clang::ASTConsumer>>
  createConsumers(clang::CompilerInstance &Compiler) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> All;
    for (auto &Member : Members)
      for (auto &Consumer : Member->createConsumers(Compiler))
        All.push_back(std::move(Consumer));
    return All;
  }

  void rewriteTokens(clang::Preprocessor &PP) override {
    for (auto &Member : Members)
      Member->rewriteTokens(PP);
  }

  bool filterDiagnostic(Diagnostic &D) override {
    return all_of(Members,
                  [&](auto &Member) { return Member->filterDiagnostic(D); });
  }

  void beforeFrontend(Observer &Watcher) override {
    for (auto &Member : Members)
      Member->beforeFrontend(Watcher);
  }

  void afterFrontend(Module &M, Observer &Watcher) override {
    for (auto &Member : Members)
      Member->afterFrontend(M, Watcher);
  }

  void adjustBackend(std::vector<BackendPass> &Passes, Module &M,
                     raw_ostream &Listing) override {
    for (auto &Member : Members)
      Member->adjustBackend(Passes, M, Listing);
  }

private:
  std::vector<std::unique_ptr<Hooks>> Members;
};

} // namespace

std::unique_ptr<Hooks> createExtensions() {
  return std::make_unique<AllExtensions>();
}

} // namespace dxstep
