// Reports the use of a resource variable that was never given a resource, on
// which LLVM's lowering would crash.

#include "extensions/handles/Handles.h"
#include "support/ReportError.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

static bool usesUnassigned(const Instruction &I) {
  return isa<CallInst>(I) && any_of(I.operand_values(), [](const Value *V) {
           return isHandle(V->getType()) && isa<Constant>(V);
         });
}

void refuseUnassigned(Function &F) {
  // Unoptimized code keeps a use that a constant condition rules out.
  for (bool Folded = true; std::exchange(Folded, false) &&
                           any_of(instructions(F), usesUnassigned);) {
    for (BasicBlock &Block : F) {
      Folded |= SimplifyInstructionsInBlock(&Block);
      Folded |= ConstantFoldTerminator(&Block);
    }
    EliminateUnreachableBlocks(F);
  }
  for (const Instruction &I :
       make_filter_range(instructions(F), usesUnassigned))
    reportError(I, "this resource variable is used before a resource is "
                   "assigned to it");
}

} // namespace dxstep
