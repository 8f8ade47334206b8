#include "extensions/signatures/Signatures.h"
#include "clang/AST/ASTConsumer.h"

namespace dxstep {

namespace {

class SignatureHooks : public Hooks {
public:
  explicit SignatureHooks(std::vector<WrappedEntry> &Entries)
      : Entries(Entries) {}

  std::vector<std::unique_ptr<clang::ASTConsumer>>
  createConsumers(clang::CompilerInstance &) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> Consumers;
    Consumers.push_back(createEntryWrapper(Marks, Entries));
    return Consumers;
  }

  void rewriteTokens(clang::Preprocessor &PP) override {
    markEntryPoints(PP, Marks);
  }

private:
  Markup Marks;
  std::vector<WrappedEntry> &Entries;
};

} // namespace

std::unique_ptr<Hooks>
createSignatureHooks(std::vector<WrappedEntry> &Entries) {
  return std::make_unique<SignatureHooks>(Entries);
}

} // namespace dxstep
