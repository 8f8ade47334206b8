// Clang exports a function only if it is marked `export`. DXC has options that
// export all, or none:
//
//   float half(float x)                  define hidden float @_Z4halff(...)
//   with -default-linkage external       define float @_Z4halff(...)

#include "extensions/libraries/Declarations.h"
#include "extensions/libraries/Libraries.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Mangle.h"

using namespace clang;
using namespace llvm;

namespace dxstep {

namespace {

class LinkageHooks : public DeclarationHooks {
public:
  explicit LinkageHooks(LinkageOptions &Found) : Found(Found) {}

private:
  void adjustArguments(std::vector<std::string> &Args) override {
    constexpr StringRef Name = "-default-linkage";
    for (auto At = find(Args, Name); At != Args.end(); At = find(Args, Name)) {
      Found.ExportsAll = At[1] == "external";
      Args.erase(At, At + 2);
    }
    Found.ShadersOnly = std::erase(Args, "-export-shaders-only") > 0;
  }

  void match(Decl &D) override {
    FunctionDecl *F = asDefinition(D);
    if (!F || !Found.ExportsAll || Found.ShadersOnly ||
        !F->isExternallyVisible() || F->isInlined() ||
        F->hasAttr<HLSLShaderAttr>() || F->hasAttr<VisibilityAttr>() ||
        StringRef(F->getQualifiedNameAsString()).starts_with("dxstep"))
      return;
    ASTContext &AST = F->getASTContext();
    F->addAttr(VisibilityAttr::CreateImplicit(AST, VisibilityAttr::Default));
    Found.Unmarked.emplace_back(F->getNameAsString(),
                                ASTNameGenerator(AST).getName(F));
  }

  LinkageOptions &Found;
};

} // namespace

std::unique_ptr<Hooks> createLinkageHooks(LinkageOptions &Found) {
  return std::make_unique<LinkageHooks>(Found);
}

void applyLinkage(llvm::Module &M, const LinkageOptions &Found) {
  for (const auto &[Name, Symbol] : Found.Unmarked)
    // The plain name is that of an entry point, which wraps the function.
    if (Function *F = M.getFunction(Symbol); F && !M.getFunction(Name))
      F->setVisibility(GlobalValue::DefaultVisibility);
  for (Function &F : M)
    if (Found.ShadersOnly && isExported(F))
      F.setLinkage(Function::InternalLinkage);
}

} // namespace dxstep
