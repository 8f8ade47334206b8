// Clang exports the static members of a struct, and DXIL exports no variable.

#include "extensions/memory/Variables.h"
#include "llvm/IR/Module.h"

using namespace llvm;

void dxstep::hideStaticMembers(Module &M) {
  // Any other variable with a scoped name is internal, groupshared or constant.
  for (GlobalVariable &Global : M.globals())
    if (Global.hasInitializer() && Global.getAddressSpace() == 0 &&
        Global.getName().starts_with("_ZN"))
      Global.setLinkage(GlobalValue::InternalLinkage);
}
