#include "extensions/language/Language.h"
#include "extensions/language/BindingSpace.h"
#include "extensions/language/Dialect.h"
#include "extensions/language/Expressions.h"
#include "extensions/language/Unsupported.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace llvm;

namespace dxstep {

constexpr StringLiteral Prelude = "/clang/dxstep/intrinsics.hlsl";

namespace {

class LanguageHooks : public Hooks {
public:
  explicit LanguageHooks(LanguageFindings &Found) : Found(Found) {}

  void adjustArguments(std::vector<std::string> &Args) override {
    Found.Taken = takeDriverOptions(Args);
  }

  void adjustCompiler(clang::CompilerInstance &Compiler) override {
    Found.Taken.applyTo(Compiler);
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
    Consumers.push_back(createExpressionFixer(Found.Notes));
    if (Found.Taken.AutoBindingSpace)
      Consumers.push_back(findExplicitSpaces(Found.ExplicitSpaces));
    return Consumers;
  }

  void rewriteTokens(clang::Preprocessor &PP) override {
    std::vector<TokenRewrite> Rewrites = {
        rewriteAttributes, removeEffectSyntax, removeUnsupportedStages,
        unnestBuffers,     addConversions,     rewriteKeywords};
    if (PP.getLangOpts().getHLSLVersion() < clang::LangOptions::HLSL_2021)
      Rewrites.emplace_back(widenLoopScopes);
    append_range(Found.Notes, applyRewrites(PP, Rewrites));
  }

  // What follows a missing feature is mostly its consequence.
  bool filterDiagnostic(Diagnostic &D) override {
    if (MetUnsupported)
      return false;
    MetUnsupported = explainUnsupported(D);
    return true;
  }

private:
  LanguageFindings &Found;
  std::string LateMacros;
  bool MetUnsupported = false;
};

} // namespace

std::unique_ptr<Hooks> createLanguageHooks(LanguageFindings &Found) {
  return std::make_unique<LanguageHooks>(Found);
}

} // namespace dxstep
