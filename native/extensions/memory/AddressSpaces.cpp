// A method takes `this` in the default address space, even if the struct is
// groupshared. Once the method is inlined, the cast can go:
//
//   %this = addrspacecast ptr addrspace(3) @Shared to ptr
//   load float, ptr %this          load float, ptr addrspace(3) @Shared

#include "extensions/memory/Variables.h"
#include "support/Analyses.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"

using namespace llvm;

namespace dxstep {

static bool isCast(const Value *Address) {
  return any_of(Address->users(), [](const User *U) {
    return isa<AddrSpaceCastOperator>(U) || (isa<GEPOperator>(U) && isCast(U));
  });
}

bool castsAddressSpaces(Module &M) {
  return any_of(make_pointer_range(M.globals()), isCast);
}

void inferAddressSpaces(Module &M) {
  FunctionAnalysisManager Analyses;
  addFunctionAnalyses(Analyses);
  for (Function &F : M)
    if (!F.isDeclaration())
      InferAddressSpacesPass(/*AddressSpace=*/0).run(F, Analyses);
  for (const GlobalVariable &G : M.globals())
    G.removeDeadConstantUsers();
}

} // namespace dxstep
