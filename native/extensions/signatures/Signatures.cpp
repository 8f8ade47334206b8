// Brings the steps of the signature extension into a run.

#include "extensions/signatures/Signatures.h"
#include "extensions/signatures/Lowering.h"
#include "extensions/support/Steps.h"
#include "clang/AST/ASTConsumer.h"

using namespace llvm;

namespace dxstep {

namespace {

class SignatureExtension : public Hooks {
public:
  std::vector<std::unique_ptr<clang::ASTConsumer>>
  createConsumers(clang::CompilerInstance &) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> Consumers;
    Consumers.push_back(createEntryWrapper(Marks, Entries));
    return Consumers;
  }

  void rewriteTokens(clang::Preprocessor &PP) override {
    markEntryPoints(PP, Marks);
  }

  void afterFrontend(Module &M, Observer &Watcher) override {
    if (!Entries.empty())
      runStep(
          M, Watcher, "dxstep-signatures",
          "Clang drops semantics, so dxstep wrote the entry point's wrapper "
          "for it. This step packs the inputs and outputs into registers, "
          "and makes each access name its element, row and column.",
          [&] { recordSignatures(M, Entries); });
  }

  void adjustBackend(PassList &Passes, Module &, raw_ostream &) override {
    if (Entries.empty())
      return;
    insertBefore(
        Passes, "dxil-op-lower",
        createPass("dxstep-lower-signatures",
                   "Turns the accesses to inputs and outputs into DXIL "
                   "operations, which the next pass would refuse to do.",
                   lowerAccesses));
    insertAfter(Passes, "dxil-op-lower",
                createPass("dxstep-signature-metadata",
                           "Lists the signatures in dx.entryPoints, where LLVM "
                           "leaves them out.",
                           listSignatures));
    insertAfter(Passes, "dxil-globals",
                createPass("dxstep-signature-parts",
                           "Writes the signatures into the container's ISG1, "
                           "OSG1 and PSV0 parts, where LLVM leaves them out.",
                           writeSignatureParts));
  }

private:
  Markup Marks;
  std::vector<WrappedEntry> Entries;
};

} // namespace

std::unique_ptr<Hooks> createSignatureExtension() {
  return std::make_unique<SignatureExtension>();
}

} // namespace dxstep
