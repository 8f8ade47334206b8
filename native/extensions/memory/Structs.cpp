// Addresses are byte offsets by now, so only the variables' types change.

#include "extensions/memory/Structs.h"
#include "extensions/support/Steps.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxstep {

/// The type of the first scalar in \p Ty, if all of them have its size.
static Type *commonScalar(Type *Ty) {
  if (Ty->isIntegerTy() || Ty->isFloatingPointTy())
    return Ty;
  if (!Ty->isAggregateType() && !Ty->isVectorTy())
    return nullptr;
  Type *First = nullptr;
  for (Type *Part : Ty->subtypes()) {
    Type *Scalar = commonScalar(Part);
    if (!Scalar || (First && First->getScalarSizeInBits() !=
                                 Scalar->getScalarSizeInBits()))
      return nullptr;
    First = First ? First : Scalar;
  }
  return First;
}

/// The array that can stand for \p Ty, if that holds a struct.
static ArrayType *flatType(Type *Ty, const DataLayout &DL) {
  Type *Element = Ty;
  while (Element->isArrayTy())
    Element = Element->getArrayElementType();
  Type *Scalar = Element->isStructTy() ? commonScalar(Element) : nullptr;
  if (!Scalar)
    return nullptr;
  return ArrayType::get(Scalar,
                        DL.getTypeAllocSize(Ty) / DL.getTypeAllocSize(Scalar));
}

static Constant *flatValue(Constant &Value, ArrayType &Ty,
                           const DataLayout &DL) {
  Type *Scalar = Ty.getElementType();
  SmallVector<Constant *> Elements;
  for (uint64_t I = 0; I < Ty.getNumElements(); ++I)
    Elements.push_back(ConstantFoldLoadFromConst(
        &Value, Scalar, APInt(/*numBits=*/32, I * DL.getTypeAllocSize(Scalar)),
        DL));
  return ConstantArray::get(&Ty, Elements);
}

static void flatten(GlobalVariable &Old, ArrayType &Ty) {
  Module &M = *Old.getParent();
  Constant *Value = Old.hasInitializer() ? flatValue(*Old.getInitializer(), Ty,
                                                     M.getDataLayout())
                                         : nullptr;
  auto *New =
      new GlobalVariable(M, &Ty, Old.isConstant(), Old.getLinkage(), Value, "",
                         &Old, Old.getThreadLocalMode(), Old.getAddressSpace());
  New->copyAttributesFrom(&Old);
  New->setAlignment(M.getDataLayout().getABITypeAlign(&Ty));
  New->takeName(&Old);
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

static void flattenStructs(Module &M) {
  const DataLayout &DL = M.getDataLayout();
  constexpr unsigned GroupShared = 3;
  for (GlobalVariable &G : make_early_inc_range(M.globals()))
    if (G.hasInitializer() || G.getAddressSpace() == GroupShared)
      if (ArrayType *Ty = flatType(G.getValueType(), DL))
        flatten(G, *Ty);
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Local = dyn_cast<AllocaInst>(&I))
        if (ArrayType *Ty = flatType(Local->getAllocatedType(), DL)) {
          Local->setAllocatedType(Ty);
          Local->setAlignment(DL.getABITypeAlign(Ty));
        }
}

static bool holdsStructs(const Module &M) {
  auto IsFlattened = [&](Type *Ty) { return flatType(Ty, M.getDataLayout()); };
  return any_of(M.globals(),
                [&](auto &G) { return IsFlattened(G.getValueType()); }) ||
         any_of(M, [&](const Function &F) {
           return any_of(instructions(F), [&](const Instruction &I) {
             const auto *Local = dyn_cast<AllocaInst>(&I);
             return Local && IsFlattened(Local->getAllocatedType());
           });
         });
}

namespace {

class StructFlattener : public Hooks {
  void adjustBackend(PassList &Passes, Module &M, raw_ostream &) override {
    if (holdsStructs(M))
      insertBefore(Passes, "dxil-data-scalarization",
                   createPass("dxstep-flatten-structs",
                              "Turns each groupshared, static or local "
                              "variable that holds structs into an array of "
                              "scalars, the only kind of memory that DXIL has.",
                              flattenStructs));
  }
};

} // namespace

std::unique_ptr<Hooks> createStructFlattener() {
  return std::make_unique<StructFlattener>();
}

} // namespace dxstep
