#include "extensions/language/Language.h"
#include "extensions/language/BindingSpace.h"
#include "extensions/language/Dialect.h"
#include "extensions/language/EmptyStructs.h"
#include "extensions/language/Expressions.h"
#include "extensions/language/Unsupported.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace llvm;

namespace dxstep {

namespace {

class LanguageHooks : public Hooks {
public:
  explicit LanguageHooks(LanguageFindings &Found) : Found(Found) {}
  ~LanguageHooks() override { dialect::Current = nullptr; }

  void adjustArguments(std::vector<std::string> &Args) override {
    Found.Taken = takeDriverOptions(Args);
  }

  void adjustCompiler(clang::CompilerInstance &Compiler) override {
    Found.Taken.applyTo(Compiler);
    clang::PreprocessorOptions &Options = Compiler.getPreprocessorOpts();
    if (!Options.Includes.empty())
      Options.Includes.emplace_back("/clang/dxstep/intrinsics.hlsl");
    // Any word but 0 in a buffer is true, and not only 1.
    Compiler.getCodeGenOpts().setLoadBoolFromMem(
        clang::CodeGenOptions::BoolFromMem::NonZero);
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
    dialect::Current = &Parse.emplace(dialect::State{Found.Notes});
    // DXC takes `case -1:` in a switch on an unsigned number.
    // It also takes bit-fields in a struct that has a base.
    for (const char *Group : {"c++11-narrowing", "incompatible-ms-struct"})
      Compiler.getDiagnostics().setSeverityForGroup(
          clang::diag::Flavor::WarningOrError, Group,
          clang::diag::Severity::Ignored);
    // And it ignores register(b0) on a number.
    Compiler.getDiagnostics().setDiagnosticGroupWarningAsError(
        "legacy-constant-register-binding", /*Enabled=*/false);
    PP.setPredefines(PP.getPredefines() + LateMacros);

    std::vector<std::unique_ptr<clang::ASTConsumer>> Consumers;
    Consumers.push_back(dialect::createExpressionFixer());
    Consumers.push_back(findExplicitSpaces(Found.ExplicitSpaces));
    return Consumers;
  }

  void rewriteTokens(SourcePart &Part) override {
    std::vector<TokenRewrite> Rewrites = {
        rewriteAttributes,       removeEffectSyntax, removeRegisterProfiles,
        removeUnsupportedStages, unnestBuffers,      removeInterfaces,
        rewriteKeywords};
    if (Part.PP.getLangOpts().getHLSLVersion() < clang::LangOptions::HLSL_2021)
      Rewrites.emplace_back(widenLoopScopes);
    append_range(Found.Notes, applyRewrites(Part, Rewrites));
  }

  void beforeCodeGen(LLVMContext &Context) override {
    dialect::allowEmptyStructs(Context);
  }

  // What follows a missing feature is mostly its consequence.
  bool filterDiagnostic(Diagnostic &D) override {
    if (MetUnsupported)
      return false;
    MetUnsupported = explainUnsupported(D) && D.Level != Severity::Warning;
    return true;
  }

private:
  LanguageFindings &Found;
  std::optional<dialect::State> Parse;
  /// Engines choose their bindless path by these.
  std::string LateMacros = "\n#define __hlsl_dx_compiler 1"
                           "\n#define __DXC_VERSION_MAJOR 1"
                           "\n#define __DXC_VERSION_MINOR 9"
                           "\n#define __DXC_VERSION_RELEASE 0"
                           "\n#define __DXC_VERSION_COMMITS 0\n";
  bool MetUnsupported = false;
};

} // namespace

std::unique_ptr<Hooks> createLanguageHooks(LanguageFindings &Found) {
  return std::make_unique<LanguageHooks>(Found);
}

} // namespace dxstep
