// With -auto-binding-space 5, for a resource that has no register():
//
//   @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 0, i32 1, ...)
//   @llvm.dx.resource.handlefromimplicitbinding(i32 0, i32 5, i32 1, ...)

#include "extensions/language/BindingSpace.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclGroup.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxstep {

namespace {

class SpaceFinder : public clang::ASTConsumer {
public:
  explicit SpaceFinder(BindingIDs &Found) : Found(Found) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override {
    for (const clang::Decl *D : Group)
      visit(*D);
    return true;
  }

private:
  void visit(const clang::Decl &D) {
    for (const auto *A : D.specific_attrs<clang::HLSLResourceBindingAttr>())
      if (!A->isImplicit() && A->hasImplicitBindingOrderID())
        Found.insert(A->getImplicitBindingOrderID());
    if (isa<clang::NamespaceDecl, clang::HLSLBufferDecl>(D))
      for (const clang::Decl *Inner : cast<clang::DeclContext>(&D)->decls())
        visit(*Inner);
  }

  BindingIDs &Found;
};

} // namespace

std::unique_ptr<clang::ASTConsumer> findExplicitSpaces(BindingIDs &Into) {
  return std::make_unique<SpaceFinder>(Into);
}

void applyBindingSpace(Module &M, unsigned Space, const BindingIDs &Except) {
  for (Function &F : M) {
    if (F.getIntrinsicID() != Intrinsic::dx_resource_handlefromimplicitbinding)
      continue;
    for (User *Call : F.users()) {
      auto *ID = dyn_cast<ConstantInt>(Call->getOperand(0));
      if (ID && !Except.contains(ID->getZExtValue()))
        Call->setOperand(1, ConstantInt::get(ID->getType(), Space));
    }
  }
}

} // namespace dxstep
