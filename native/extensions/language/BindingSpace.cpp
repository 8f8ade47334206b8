// With -auto-binding-space 5, for a resource that has no register():
//
//   @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, ...)
//   @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 5, i32 1, ...)

#include "extensions/language/BindingSpace.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclGroup.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxstep {

namespace {

class SpaceFinder : public clang::ASTConsumer {
public:
  explicit SpaceFinder(llvm::StringSet<> &Found) : Found(Found) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override {
    for (const clang::Decl *D : Group)
      visit(*D);
    return true;
  }

private:
  void visit(const clang::Decl &D) {
    if (const auto *A = D.getAttr<clang::HLSLResourceBindingAttr>();
        A && !A->isImplicit())
      Found.insert(cast<clang::NamedDecl>(D).getName());
    if (isa<clang::NamespaceDecl, clang::HLSLBufferDecl>(D))
      for (const clang::Decl *Inner : cast<clang::DeclContext>(&D)->decls())
        visit(*Inner);
  }

  llvm::StringSet<> &Found;
};

} // namespace

std::unique_ptr<clang::ASTConsumer>
findExplicitSpaces(llvm::StringSet<> &Into) {
  return std::make_unique<SpaceFinder>(Into);
}

void applyBindingSpace(Module &M, unsigned Space,
                       const llvm::StringSet<> &Except) {
  for (Function &F : M) {
    if (F.getIntrinsicID() != Intrinsic::dx_resource_handlefromimplicitbinding)
      continue;
    for (User *Call : F.users()) {
      StringRef Name;
      getConstantStringInfo(Call->getOperand(4), Name);
      // A struct's resources are named "Variable.Field".
      if (!Except.contains(Name.split('.').first))
        Call->setOperand(
            1, ConstantInt::get(Call->getOperand(1)->getType(), Space));
    }
  }
}

} // namespace dxstep
