// Recognises handles, bindings and the addresses that come from them.

#include "extensions/handles/Handles.h"
#include "dxil/Heap.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxstep {

bool isHandle(const Type *Ty) { return isa<dxil::AnyResourceExtType>(Ty); }

static IntrinsicInst *asIntrinsic(Value *V, ArrayRef<Intrinsic::ID> IDs) {
  auto *Call = dyn_cast<IntrinsicInst>(V);
  return Call && is_contained(IDs, Call->getIntrinsicID()) ? Call : nullptr;
}

IntrinsicInst *asBinding(Value *V) {
  return asIntrinsic(V, {Intrinsic::dx_resource_handlefrombinding,
                         Intrinsic::dx_resource_handlefromimplicitbinding});
}

IntrinsicInst *asElementPointer(Value *V) {
  return asIntrinsic(V, {Intrinsic::dx_resource_getpointer});
}

SmallVector<IntrinsicInst *> findBindings(Module &M) {
  SmallVector<IntrinsicInst *> Found;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (IntrinsicInst *Binding = asBinding(&I))
        Found.push_back(Binding);
  return Found;
}

bool isSameResource(const IntrinsicInst &A, const IntrinsicInst &B) {
  return all_of(A.operands(), [&](const Use &U) {
    return U.getOperandNo() == ArrayIndex ||
           (U.getOperandNo() == ResourceName && isHeapBinding(A)) ||
           U.get() == B.getOperand(U.getOperandNo());
  });
}

Value *accessedPointer(Instruction &I) {
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(I)
             ? I.getOperand(0)
             : getLoadStorePointerOperand(&I);
}

void eraseAddresses(Value &Root) {
  for (User *U : make_early_inc_range(Root.users()))
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(U)) {
      eraseAddresses(*U);
      if (U->use_empty())
        cast<Instruction>(U)->eraseFromParent();
    }
}

Value *stripOffsets(Value *Pointer) {
  while (auto *GEP = dyn_cast<GEPOperator>(Pointer))
    Pointer = GEP->getPointerOperand();
  return Pointer;
}

Value *byteOffset(IRBuilderBase &B, Value *Pointer) {
  Value *Sum = B.getInt32(0);
  while (auto *GEP = dyn_cast<GEPOperator>(Pointer)) {
    Value *Part = emitGEPOffset(&B, B.GetInsertBlock()->getDataLayout(), GEP,
                                /*NoAssumptions=*/true);
    Sum = Sum == B.getInt32(0) ? Part : B.CreateAdd(Sum, Part);
    Pointer = GEP->getPointerOperand();
  }
  return Sum;
}

} // namespace dxstep
