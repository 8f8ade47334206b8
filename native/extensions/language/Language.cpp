// Brings the parts of the language extension into a run.

#include "extensions/language/Language.h"
#include "extensions/language/BindingSpace.h"
#include "extensions/language/Dialect.h"
#include "extensions/language/DriverOptions.h"
#include "extensions/language/Expressions.h"
#include "extensions/language/Precise.h"
#include "extensions/language/Unsupported.h"
#include "extensions/support/Steps.h"
#include "support/Observer.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dxstep {

constexpr StringLiteral Prelude = "/clang/dxstep/intrinsics.hlsl";

namespace {

class LanguageExtension : public Hooks {
public:
  void adjustArguments(std::vector<std::string> &Args) override {
    Taken = takeDriverOptions(Args);
  }

  void adjustCompiler(clang::CompilerInstance &Compiler) override {
    clang::PreprocessorOptions &Options = Compiler.getPreprocessorOpts();
    if (!Options.Includes.empty())
      Options.Includes.push_back(Prelude.str());
    // A macro such as -D T=float would otherwise reach into Clang's headers.
    for (const auto &[Macro, Undefine] : std::exchange(Options.Macros, {})) {
      auto [Name, Value] = StringRef(Macro).split('=');
      LateMacros += ((Undefine ? "\n#undef " : "\n#define ") + Name + " " +
                     (Undefine || Name != Macro ? Value : "1") + "\n")
                        .str();
    }
  }

  std::vector<std::unique_ptr<clang::ASTConsumer>>
  createConsumers(clang::CompilerInstance &Compiler) override {
    clang::Preprocessor &PP = Compiler.getPreprocessor();
    PP.setPredefines(PP.getPredefines() + LateMacros);

    std::vector<std::unique_ptr<clang::ASTConsumer>> Consumers;
    Consumers.push_back(createExpressionFixer(Notes));
    if (Taken.AutoBindingSpace)
      Consumers.push_back(findExplicitSpaces(ExplicitSpaces));
    return Consumers;
  }

  void rewriteTokens(clang::Preprocessor &PP) override {
    std::vector<TokenRewrite> Rewrites = {
        rewriteAttributes, removeEffectSyntax, removeUnsupportedStages,
        unnestBuffers,     addConversions,     rewriteKeywords};
    if (PP.getLangOpts().getHLSLVersion() < clang::LangOptions::HLSL_2021)
      Rewrites.emplace_back(widenLoopScopes);
    append_range(Notes, applyRewrites(PP, Rewrites));
  }

  // What follows a missing feature is mostly its consequence.
  bool filterDiagnostic(Diagnostic &D) override {
    if (MetUnsupported)
      return false;
    MetUnsupported = explainUnsupported(D);
    return true;
  }

  void beforeFrontend(Observer &Watcher) override {
    IsHLSL = true;
    for (const std::string &Option : Taken.Ignored)
      Watcher.report({.Level = Severity::Warning,
                      .Message = "option " + Option + " is ignored",
                      .Unsupported = true});
  }

  void afterFrontend(Module &M, Observer &Watcher) override {
    if (IsHLSL) {
      Step Dialect =
          ownStep("dxstep-dialect", Stage::Frontend,
                  "Clang was given the intrinsics that it lacks, and overloads "
                  "that convert mixed arguments as DXC does. Whatever was "
                  "rewritten before it parsed the source is listed here.");
      Dialect.Note = join(Notes, "\n");
      Watcher.beginStep(Dialect);
      Watcher.endStep(M);
    }
    if (hasPreciseValues(M))
      runStep(M, Watcher, "dxstep-precise",
              "Takes the fast-math flags from all arithmetic that leads to a "
              "precise value, so that the optimizer keeps its order.",
              [&] { applyPrecise(M); });
  }

  void adjustBackend(PassList &Passes, Module &, raw_ostream &) override {
    if (Taken.AutoBindingSpace)
      insertBefore(
          Passes, "dxil-resource-implicit-binding",
          createPass(
              "dxstep-auto-binding-space",
              "Moves each resource that names neither a register nor a space "
              "to the space given with -auto-binding-space.",
              [this, Space = *Taken.AutoBindingSpace](Module &M) {
                applyBindingSpace(M, Space, ExplicitSpaces);
              },
              Analyses::Recompute));
  }

private:
  DriverOptions Taken;
  llvm::StringSet<> ExplicitSpaces;
  std::string LateMacros;
  std::vector<std::string> Notes;
  bool IsHLSL = false;
  bool MetUnsupported = false;
};

} // namespace

std::unique_ptr<Hooks> createLanguageExtension() {
  return std::make_unique<LanguageExtension>();
}

} // namespace dxstep
