// Clang's `Load(index, status)` hands the whole element to one intrinsic. That
// loses a struct, and LLVM cannot lower a bool or a large matrix. So such an
// element is read as `Load(index)` reads it, and its first scalar gives the
// status.

#include "extensions/memory/Variables.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxstep {

static bool fitsOneLoad(Type *Ty) {
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return !Ty->isAggregateType() && !Ty->isIntOrIntVectorTy(1) &&
         (!Vector || Vector->getNumElements() <= 4);
}

/// Clang returns a struct in place, and an array through a temporary.
static Value *resultOf(Function &Method, Type *Ty) {
  for (Instruction &I : Method.getEntryBlock())
    if (variableType(&I) == Ty)
      return &I;
  return Method.getArg(0);
}

static void splitStatusLoad(IntrinsicInst &Load, Type *Ty) {
  IRBuilder<> B(&Load);
  const uint64_t Size = Load.getDataLayout().getTypeAllocSize(Ty);
  Value *Probe = B.CreateIntrinsic(
      StructType::get(Size == 2 ? B.getInt16Ty() : B.getInt32Ty(),
                      B.getInt1Ty()),
      Intrinsic::dx_resource_load_rawbuffer, SmallVector<Value *>(Load.args()));
  Value *Element =
      B.CreateIntrinsic(B.getPtrTy(), Intrinsic::dx_resource_getpointer,
                        {Load.getArgOperand(0), Load.getArgOperand(1)});
  Value *Loaded = PoisonValue::get(Ty);
  if (Ty->isAggregateType())
    B.CreateMemCpy(resultOf(*Load.getFunction(), Ty), {}, Element, {}, Size);
  else if (Ty->isIntOrIntVectorTy(1))
    Loaded = B.CreateIsNotNull(
        B.CreateAlignedLoad(Ty->getWithNewBitWidth(32), Element, Align(4)));
  else
    Loaded =
        B.CreateAlignedLoad(Ty, Element, Align(Ty->getScalarSizeInBits() / 8));
  for (User *U : make_early_inc_range(Load.users())) {
    auto *Field = cast<ExtractValueInst>(U);
    Field->replaceAllUsesWith(
        Field->getIndices()[0] == 0 ? Loaded : B.CreateExtractValue(Probe, 1));
    Field->eraseFromParent();
  }
  Load.eraseFromParent();
}

void splitStatusLoads(Module &M) {
  SmallVector<IntrinsicInst *> Loads;
  for (Function &F : M)
    if (F.getIntrinsicID() == Intrinsic::dx_resource_load_rawbuffer &&
        !fitsOneLoad(F.getReturnType()->getStructElementType(0)))
      for (User *Call : F.users())
        Loads.push_back(cast<IntrinsicInst>(Call));
  for (IntrinsicInst *Load : Loads)
    splitStatusLoad(*Load, Load->getType()->getStructElementType(0));
}

} // namespace dxstep
