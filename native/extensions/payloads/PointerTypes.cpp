// DXIL's pointers are typed. LLVM's writer guesses each type from the pointer's
// uses, so a function that is only declared gets i8*. The linker sends its
// guess through here, where an operation or an import takes the types of a call
// of it.

#include "DirectXIRPasses/PointerTypeAnalysis.h"
#include "extensions/payloads/Payloads.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

using namespace llvm;

#define SYMBOL "_ZN4llvm4dxil19PointerTypeAnalysis3runERKNS_6ModuleE"

namespace dxstep {

dxil::PointerTypeMap guessPointers(const Module &M) __asm__("__real_" SYMBOL);
dxil::PointerTypeMap typePointers(const Module &M) __asm__("__wrap_" SYMBOL);

static bool TypesOperations = false;

void typeOperationPointers() { TypesOperations = true; }

dxil::PointerTypeMap typePointers(const Module &M) {
  dxil::PointerTypeMap Types = guessPointers(M);
  auto TypeOf = [&](const Value *V) {
    return V->getType()->isPointerTy() ? Types.lookup(V) : V->getType();
  };
  for (const Function &F : M) {
    if (!TypesOperations || !F.isDeclaration() || F.use_empty() ||
        F.getName().starts_with("llvm."))
      continue;
    const auto *Call = cast<CallInst>(F.user_back());
    SmallVector<Type *> Parameters;
    for (const Value *Argument : Call->args())
      Parameters.push_back(TypeOf(Argument));
    Type *Typed =
        FunctionType::get(TypeOf(Call), Parameters, /*isVarArg=*/false);
    Types[&F] = TypedPointerType::get(Typed, 0);
  }
  return Types;
}

} // namespace dxstep
