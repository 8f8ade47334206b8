// DXC makes constants of texel offsets at any level of optimization, and
// unrolls a loop for that unless it is marked [loop]:
//
//   for (int x = -1; x <= 1; ++x) sum += T.Sample(S, uv, int2(x, 0));

#include "dxil/TexelOffsets.h"
#include "extensions/handles/Handles.h"
#include "extensions/operations/Passes.h"
#include "extensions/operations/Trips.h"
#include "extensions/tidy/Tidy.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

namespace dxstep {

/// No loop is unrolled that would make its function longer than this.
constexpr int64_t MostUnrolledInstructions = 100'000;

static bool computesOffsets(Function &F) {
  return any_of(instructions(F),
                [](Instruction &I) { return !variableOffsets(I).empty(); });
}

bool hasVariableOffsets(Module &M) { return any_of(M, computesOffsets); }

/// The loops in which some part of an offset varies.
static SmallSetVector<Loop *, 4> findOffsetLoops(Function &F, LoopInfo &Loops) {
  SetVector<Value *> Parts;
  for (Instruction &I : instructions(F))
    Parts.insert_range(variableOffsets(I));
  SmallSetVector<Loop *, 4> Found;
  for (size_t Next = 0; Next < Parts.size(); ++Next) {
    auto *Part = dyn_cast<Instruction>(Parts[Next]);
    if (!Part)
      continue;
    Parts.insert_range(Part->operand_values());
    // Another loop may fill a table of offsets.
    if (isa<AllocaInst>(stripOffsets(Part)))
      Parts.insert_range(Part->users());
    if (Loop *L = Loops.getLoopFor(Part->getParent()); L && isa<PHINode>(Part))
      Found.insert(L);
  }
  return Found;
}

/// Takes the outermost alone, which may decide the bounds of the others.
static bool unrollOffsetLoops(Function &F) {
  DominatorTree Tree(F);
  LoopInfo Loops(Tree);
  AssumptionCache Assumptions(F);
  const TargetLibraryInfoImpl Known(F.getParent()->getTargetTriple());
  TargetLibraryInfo Library(Known);
  const TargetTransformInfo Costs(F.getDataLayout());
  ScalarEvolution Evolution(F, Library, Assumptions, Tree, Loops);

  const SmallSetVector<Loop *, 4> Wanted = findOffsetLoops(F, Loops);
  const SmallVector<Loop *> Outermost(make_filter_range(Wanted, [&](Loop *L) {
    return none_of(
        Wanted, [&](Loop *Other) { return Other != L && Other->contains(L); });
  }));
  bool Changed = false;
  for (Loop *L : Outermost) {
    if (hasUnrollTransformation(L) == TM_SuppressedByUser)
      continue;
    simplifyLoop(L, &Tree, &Loops, &Evolution, &Assumptions, nullptr, false);
    UnrollLoopOptions Whole{};
    Whole.Count = countTrips(
        *L, Loops, MostUnrolledInstructions - F.getInstructionCount());
    if (Whole.Count == 0)
      continue;
    formLCSSARecursively(*L->getOutermostLoop(), Tree, &Loops, &Evolution);
    Whole.Heart = getLoopConvergenceHeart(L);
    const LoopUnrollResult Result =
        UnrollLoop(L, Whole, &Loops, &Evolution, &Tree, &Assumptions, &Costs,
                   nullptr, /*PreserveLCSSA=*/true);
    if (Result == LoopUnrollResult::PartiallyUnrolled)
      breakLoopBackedge(L, Tree, Evolution, Loops, nullptr);
    Changed |= Result != LoopUnrollResult::Unmodified;
  }
  return Changed;
}

void foldOffsets(Module &M) {
  for (Function &F : M)
    while (computesOffsets(F) && unrollOffsetLoops(F))
      foldConstants(F);
}

} // namespace dxstep
