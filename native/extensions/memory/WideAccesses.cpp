// Before shader model 6.3, dxil-intrinsic-expansion halves an access to three
// or four 64-bit scalars, and adds 16 to the second half's offset within the
// element. A ByteAddressBuffer has no such offset, so both halves reach the
// same bytes. One access for each scalar leaves LLVM nothing to halve:
//
//   Bytes.Store(64, v);        Bytes.Store(64, v.x); Bytes.Store(72, v.y); ...

#include "extensions/memory/WideAccesses.h"
#include "dxil/Metadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxstep {

static bool isWide(const Type *T) {
  const auto *Vector = dyn_cast<FixedVectorType>(T);
  return Vector && Vector->getNumElements() > 2 &&
         Vector->getScalarSizeInBits() == 64;
}

bool mayHaveWideAccesses(Module &M) {
  if (readTarget(M).DXILVersion > VersionTuple(1, 2))
    return false;
  auto HasWideType = [](const Value *V) { return isWide(V->getType()); };
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      // A copy of a struct has yet to be taken apart.
      if (isa<MemIntrinsic>(I) || HasWideType(&I) ||
          any_of(I.operand_values(), HasWideType))
        return true;
  return false;
}

/// What a raw access loads or stores; null for any other call.
static Type *accessedType(const CallInst &Call) {
  if (Call.getIntrinsicID() == Intrinsic::dx_resource_load_rawbuffer)
    return Call.getType()->getStructElementType(0);
  if (Call.getIntrinsicID() == Intrinsic::dx_resource_store_rawbuffer)
    return Call.getArgOperand(3)->getType();
  return nullptr;
}

bool isWideAccess(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Type *Accessed = Call ? accessedType(*Call) : nullptr;
  return Accessed && isWide(Accessed) &&
         isa<UndefValue>(Call->getArgOperand(2)) &&
         readTarget(*I.getModule()).DXILVersion <= VersionTuple(1, 2);
}

static void split(CallInst &Call) {
  IRBuilder<> B(&Call);
  auto *Vector = cast<FixedVectorType>(accessedType(Call));
  const bool IsStore = Call.getType()->isVoidTy();
  Type *Result = IsStore
                     ? Call.getType()
                     : StructType::get(Vector->getElementType(), B.getInt1Ty());
  Value *Loaded = PoisonValue::get(Vector);
  Value *Mapped = B.getTrue();
  for (unsigned I = 0; I < Vector->getNumElements(); ++I) {
    SmallVector<Value *, 4> Args(Call.args());
    if (I != 0)
      Args[1] = B.CreateAdd(Args[1], B.getInt32(I * 8));
    if (IsStore)
      Args[3] = B.CreateExtractElement(Args[3], B.getInt32(I));
    Value *Part = B.CreateIntrinsic(Result, Call.getIntrinsicID(), Args);
    if (IsStore)
      continue;
    Loaded = B.CreateInsertElement(Loaded, B.CreateExtractValue(Part, 0),
                                   B.getInt32(I));
    if (any_of(Call.users(), [](const User *U) {
          return cast<ExtractValueInst>(U)->getIndices()[0] == 1;
        }))
      Mapped = B.CreateAnd(B.CreateExtractValue(Part, 1), Mapped);
  }
  for (User *U : make_early_inc_range(Call.users())) {
    auto *Field = cast<ExtractValueInst>(U);
    Field->replaceAllUsesWith(Field->getIndices()[0] == 0 ? Loaded : Mapped);
    Field->eraseFromParent();
  }
  Call.eraseFromParent();
}

void splitWideAccesses(Module &M) {
  SmallVector<CallInst *> Found;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isWideAccess(I) && all_of(I.users(), IsaPred<ExtractValueInst>))
        Found.push_back(cast<CallInst>(&I));
  for (CallInst *Call : Found)
    split(*Call);
}

} // namespace dxstep
