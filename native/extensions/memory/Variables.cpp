#include "extensions/memory/Variables.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace dxstep {

OffsetSum::OffsetSum(Value *Pointer, const DataLayout &DL) : Base(Pointer) {
  while (auto *GEP = dyn_cast<GEPOperator>(Base)) {
    GEP->collectOffset(DL, IndexBits, Strides, Fixed);
    Base = GEP->getPointerOperand();
  }
}

Type *variableType(const Value *V) {
  if (const auto *Global = dyn_cast<GlobalVariable>(V))
    return Global->getValueType();
  const auto *Local = dyn_cast<AllocaInst>(V);
  return Local ? Local->getAllocatedType() : nullptr;
}

static Constant *reinterpret(Constant &Value, Type &Ty, uint64_t Offset,
                             const DataLayout &DL) {
  auto *Array = dyn_cast<ArrayType>(&Ty);
  if (!Array)
    return ConstantFoldLoadFromConst(&Value, &Ty, APInt(/*numBits=*/32, Offset),
                                     DL);
  Type &Scalar = *Array->getElementType();
  SmallVector<Constant *> Elements;
  for (uint64_t I = 0; I < Array->getNumElements(); ++I)
    Elements.push_back(
        reinterpret(Value, Scalar, I * DL.getTypeAllocSize(&Scalar), DL));
  return ConstantArray::get(Array, Elements);
}

GlobalVariable *retype(GlobalVariable &Old, Type &Ty) {
  Module &M = *Old.getParent();
  const DataLayout &DL = M.getDataLayout();
  Constant *Value = Old.hasInitializer() ? reinterpret(*Old.getInitializer(),
                                                       Ty, /*Offset=*/0, DL)
                                         : nullptr;
  auto *New =
      new GlobalVariable(M, &Ty, Old.isConstant(), Old.getLinkage(), Value, "",
                         &Old, Old.getThreadLocalMode(), Old.getAddressSpace());
  New->copyAttributesFrom(&Old);
  New->setAlignment(DL.getABITypeAlign(&Ty));
  New->takeName(&Old);
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
  return New;
}

} // namespace dxstep
