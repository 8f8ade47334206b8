// DXC drops dead code even at -Od, so a resource that only such code uses takes
// no register, and needs no place in the root signature.

#include "extensions/handles/Handles.h"
#include "extensions/tidy/Tidy.h"
#include "support/Analyses.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/GlobalStatus.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

static bool propagateConstants(Function &F) {
  bool Changed = false;
  for (BasicBlock *Block : ReversePostOrderTraversal(&F)) {
    for (Instruction &I : make_early_inc_range(*Block))
      if (auto *Known = dyn_cast_if_present<Constant>(
              I.use_empty() ? nullptr
                            : simplifyInstruction(&I, {F.getDataLayout()}))) {
        I.replaceAllUsesWith(Known);
        if (isInstructionTriviallyDead(&I))
          I.eraseFromParent();
        Changed = true;
      }
    Changed |= ConstantFoldTerminator(Block);
  }
  return EliminateUnreachableBlocks(F) || Changed;
}

void foldConstants(Function &F) {
  // An index that has become a constant may free another variable.
  do
    promoteVariables(F);
  while (propagateConstants(F));
  FunctionAnalysisManager Analyses;
  addFunctionAnalyses(Analyses);
  ADCEPass().run(F, Analyses);
}

void dropDeadCode(Module &M) {
  // DXIL has no bytes. Clang takes one for an empty struct, and one to say
  // whether a function's static is initialized.
  for (GlobalVariable &Global : make_early_inc_range(M.globals()))
    if (Global.getValueType()->isSized() &&
        !Global.getValueType()->isArrayTy() &&
        M.getDataLayout().getTypeAllocSize(Global.getValueType()) == 1)
      makeLocal(Global);
  // A static that is never written is as good as const.
  for (GlobalVariable &Global : M.globals())
    if (GlobalStatus Uses; Global.hasLocalLinkage() &&
                           Global.getAddressSpace() == 0 &&
                           !GlobalStatus::analyzeGlobal(&Global, Uses) &&
                           Uses.StoredType == GlobalStatus::NotStored)
      Global.setConstant(true);
  for (Function &F : M.getFunctionDefs())
    foldConstants(F);
}

} // namespace dxstep
