// Addresses are byte offsets by now, so only the variables' types change.

#include "extensions/memory/Variables.h"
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

void flattenStructs(Module &M) {
  const DataLayout &DL = M.getDataLayout();
  constexpr unsigned GroupShared = 3;
  for (GlobalVariable &G : make_early_inc_range(M.globals()))
    if (G.hasInitializer() || G.getAddressSpace() == GroupShared)
      if (ArrayType *Ty = flatType(G.getValueType(), DL))
        retype(G, *Ty);
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Local = dyn_cast<AllocaInst>(&I))
        if (ArrayType *Ty = flatType(Local->getAllocatedType(), DL)) {
          Local->setAllocatedType(Ty);
          Local->setAlignment(DL.getABITypeAlign(Ty));
        }
}

bool holdsStructs(const Module &M) {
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

} // namespace dxstep
