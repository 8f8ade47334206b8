#include "extensions/resources/Resources.h"
#include "extensions/language/Tokens.h"
#include "extensions/resources/TextureBuffers.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace llvm;

namespace dxstep {

namespace {

class ResourceHooks : public Hooks {
public:
  explicit ResourceHooks(TraitsByName &Traits) : Traits(Traits) {}

  void adjustCompiler(clang::CompilerInstance &Compiler) override {
    // For the properties that stand behind `mips` and `sample`.
    Compiler.getLangOpts().DeclSpecKeyword = true;
    Compiler.getPreprocessorOpts().Includes.emplace_back(
        "/clang/dxstep/Resources.hlsl");
  }

  std::vector<std::unique_ptr<clang::ASTConsumer>>
  createConsumers(clang::CompilerInstance &Compiler) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> Consumers;
    Consumers.push_back(
        createResourceConsumer(Compiler.getPreprocessor(), Traits));
    return Consumers;
  }

  void rewriteTokens(SourcePart &Part) override {
    applyRewrites(Part, {[this](Tokens &Source) {
                    declareAsConstantBuffers(Source, Traits);
                  }});
  }

private:
  TraitsByName &Traits;
};

} // namespace

std::unique_ptr<Hooks> createResourceHooks(TraitsByName &Traits) {
  return std::make_unique<ResourceHooks>(Traits);
}

bool hasKinds(const TraitsByName &Traits) {
  return any_of(Traits, [](const auto &Entry) {
    return Entry.second.Kind != dxil::ResourceKind::Invalid ||
           Entry.first().contains('@');
  });
}

bool hasTextureBuffers(const TraitsByName &Traits) {
  return any_of(Traits, [](const auto &Entry) {
    return Entry.second.TextureBufferBytes.has_value();
  });
}

bool hasModifiers(const TraitsByName &Traits) {
  return hasTextureBuffers(Traits) || any_of(Traits, [](const auto &Entry) {
           return Entry.second.hasModifiers();
         });
}

} // namespace dxstep
