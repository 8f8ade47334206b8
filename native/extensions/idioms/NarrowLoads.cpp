// The optimizer loads no more of a word than is used, and DXIL cannot address a
// byte:
//
//   %low = load i8, ptr %p        %word = load i32, ptr %p
//                                 %low = trunc i32 %word to i8

#include "extensions/handles/Handles.h"
#include "extensions/idioms/Idioms.h"
#include "extensions/memory/Variables.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

constexpr unsigned WordBytes = 4;

static bool holdsWords(Type *Ty) {
  return Ty->getNumContainedTypes() == 0 ? Ty->getScalarSizeInBits() == 32
                                         : all_of(Ty->subtypes(), holdsWords);
}

static SmallVector<LoadInst *> findNarrowLoads(Module &M, bool KeepShorts) {
  SmallVector<LoadInst *> Found;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      auto *Load = dyn_cast<LoadInst>(&I);
      if (!Load || !(I.getType()->isIntegerTy(8) ||
                     (I.getType()->isIntegerTy(16) && !KeepShorts)))
        continue;
      Value *Base = stripOffsets(Load->getPointerOperand());
      Type *Variable = variableType(Base);
      if (Variable ? holdsWords(Variable) : isa<IntrinsicInst>(Base))
        Found.push_back(Load);
    }
  return Found;
}

bool hasNarrowLoads(Module &M, bool KeepShorts) {
  return !findNarrowLoads(M, KeepShorts).empty();
}

void widenLoads(Module &M, bool KeepShorts) {
  SmallVector<WeakTrackingVH> Replaced;
  for (LoadInst *Load : findNarrowLoads(M, KeepShorts)) {
    IRBuilder<> B(Load);
    Value *Pointer = Load->getPointerOperand();
    const OffsetSum Sum(Pointer, M.getDataLayout());
    const bool IsFixed = all_of(Sum.Strides, [](const auto &Entry) {
      return Entry.second.urem(WordBytes) == 0;
    });
    Value *Into = IsFixed ? B.getInt32(Sum.Fixed.urem(WordBytes))
                          : B.CreateAnd(byteOffset(B, Pointer), WordBytes - 1);
    if (Into != B.getInt32(0))
      Pointer =
          B.CreatePtrAdd(Sum.Base, B.CreateSub(byteOffset(B, Pointer), Into));
    Value *Word = B.CreateLoad(B.getInt32Ty(), Pointer);
    if (Into != B.getInt32(0))
      Word = B.CreateLShr(Word, B.CreateShl(Into, 3));
    Load->replaceAllUsesWith(B.CreateTrunc(Word, Load->getType()));
    Replaced.push_back(Load);
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
}

} // namespace dxstep
