// A derivative needs its whole quad. LLVM takes it for a plain function of its
// operands, and would move this sample into the branch:
//
//   float4 color = T.Sample(S, uv);  if (near) Out[0] = color;

#include "extensions/operations/Passes.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"

using namespace llvm;

namespace dxstep {

static bool takesDerivatives(const Function &F) {
  using namespace Intrinsic;
  static constexpr ID Deriving[] = {dx_ddx_coarse,
                                    dx_ddx_fine,
                                    dx_ddy_coarse,
                                    dx_ddy_fine,
                                    dx_resource_sample,
                                    dx_resource_sample_clamp,
                                    dx_resource_samplebias,
                                    dx_resource_samplebias_clamp,
                                    dx_resource_samplecmp,
                                    dx_resource_samplecmp_clamp,
                                    dx_resource_calculate_lod,
                                    dx_resource_calculate_lod_unclamped};
  return is_contained(Deriving, F.getIntrinsicID());
}

bool hasDerivativesAndBranches(Module &M) {
  return any_of(M, takesDerivatives) && any_of(M, [](Function &F) {
           return any_of(instructions(F), IsaPred<CondBrInst, SwitchInst>);
         });
}

/// Whether some path from an entry point leaves out \p I.
static bool isConditional(Instruction &I, DenseMap<BasicBlock *, bool> &Known) {
  BasicBlock *Block = I.getParent();
  Function &F = *I.getFunction();
  if (!Known.contains(Block)) {
    const bool MayBeSkipped = any_of(F.users(), [&](User *Call) {
      // A recursive call finds this answer.
      Known[Block] = true;
      return !isa<Instruction>(Call) ||
             isConditional(*cast<Instruction>(Call), Known);
    });
    const PostDominatorTree Tree(F);
    for (BasicBlock &Each : F)
      Known[&Each] = MayBeSkipped || !Tree.dominates(&Each, &F.getEntryBlock());
  }
  return Known[Block];
}

SmallVector<Instruction *> findConditionalDerivatives(Module &M) {
  SmallVector<Instruction *> Found;
  DenseMap<BasicBlock *, bool> Known;
  for (Function &F : M)
    if (takesDerivatives(F))
      for (User *Call : F.users())
        if (isConditional(*cast<Instruction>(Call), Known))
          Found.push_back(cast<Instruction>(Call));
  return Found;
}

/// The token of the nearest loop or function around \p Call. Without a
/// neighbour that has it, it is certain only in a function with no loop.
static Value *findToken(CallInst &Call) {
  for (Instruction &I : *Call.getParent())
    if (auto *Other = dyn_cast<CallInst>(&I);
        Other && !isa<ConvergenceControlInst>(I))
      if (Value *Token = Other->getConvergenceControlToken())
        return Token;
  Value *Only = nullptr;
  for (Instruction &I : instructions(*Call.getFunction()))
    if (isa<ConvergenceControlInst>(I) && std::exchange(Only, &I))
      return nullptr;
  return Only;
}

void pinDerivatives(Module &M) {
  for (Function &F : M) {
    if (!takesDerivatives(F))
      continue;
    for (User *U : SmallVector<User *>(F.users())) {
      auto &Call = cast<CallInst>(*U);
      Value *Token = findToken(Call);
      if (!Token || Call.getConvergenceControlToken())
        continue;
      CallBase *Pinned = CallBase::addOperandBundle(
          &Call, LLVMContext::OB_convergencectrl,
          OperandBundleDef("convergencectrl", ArrayRef(Token)),
          Call.getIterator());
      Pinned->setConvergent();
      Pinned->takeName(&Call);
      Call.replaceAllUsesWith(Pinned);
      Call.eraseFromParent();
    }
  }
}

} // namespace dxstep
