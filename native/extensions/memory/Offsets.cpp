// dxil-flatten-arrays keeps one stride for each index of a chain of GEPs, and
// divides a negative offset as an unsigned one.

#include "extensions/handles/Handles.h"
#include "extensions/memory/Variables.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

static bool isMisread(Value *Pointer, const DataLayout &DL) {
  constexpr unsigned IndexBits = 32;
  APInt Fixed(IndexBits, 0);
  SmallPtrSet<Value *, 4> Seen;
  while (auto *GEP = dyn_cast<GEPOperator>(Pointer)) {
    SmallMapVector<Value *, APInt, 4> Strides;
    GEP->collectOffset(DL, IndexBits, Strides, Fixed);
    for (const auto &[Index, Stride] : Strides)
      if (!Seen.insert(Index).second)
        return true;
    Pointer = GEP->getPointerOperand();
  }
  return Fixed.isNegative();
}

void mergeOffsets(Module &M) {
  SmallVector<WeakTrackingVH> Replaced;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      auto *Old = dyn_cast_or_null<GetElementPtrInst>(accessedPointer(I));
      if (!Old || !isa<GlobalVariable, AllocaInst>(stripOffsets(Old)) ||
          !isMisread(Old, M.getDataLayout()))
        continue;
      IRBuilder<> B(Old);
      Old->replaceAllUsesWith(
          B.CreatePtrAdd(stripOffsets(Old), byteOffset(B, Old)));
      Replaced.push_back(Old);
    }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
}

} // namespace dxstep
