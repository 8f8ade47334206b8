// Addresses are byte offsets by now, so mostly the variables' types change:
//
//   struct { float a; int b; } V[2];      float V[4];
//   struct { float a; half b; } W[2];     float W[4]; half W16[8];
//
// Scalars of each size get an array that spans the whole variable.

#include "dxil/AddressSpaces.h"
#include "extensions/handles/Handles.h"
#include "extensions/memory/Variables.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

using ScalarsBySize = SmallMapVector<unsigned, Type *, 3>;

/// Fails on anything but numbers.
static bool addScalars(Type *Ty, ScalarsBySize &Found) {
  if (Ty->isIntegerTy() || Ty->isFloatingPointTy()) {
    Found.try_emplace(Ty->getScalarSizeInBits(), Ty);
    return true;
  }
  return (Ty->isAggregateType() || Ty->isVectorTy()) &&
         all_of(Ty->subtypes(),
                [&](Type *Part) { return addScalars(Part, Found); });
}

/// The first scalar of each size in \p Variable, if that holds a struct.
static ScalarsBySize scalarsOf(const Value &Variable) {
  const auto *Global = dyn_cast<GlobalVariable>(&Variable);
  Type *Element = variableType(&Variable);
  if (!Element || (Global && !Global->hasInitializer() &&
                   Global->getAddressSpace() != GroupSharedSpace))
    return {};
  while (Element->isArrayTy())
    Element = Element->getArrayElementType();
  ScalarsBySize Found;
  return Element->isStructTy() && addScalars(Element, Found) ? Found
                                                             : ScalarsBySize();
}

bool passesPayload(const Use &U) {
  const auto *Call = dyn_cast<CallInst>(U.getUser());
  return Call && Call->isArgOperand(&U) &&
         Call->getParamByRefType(U.getOperandNo());
}

static SmallVector<Value *> structVariables(Module &M) {
  SmallVector<Value *> All(make_pointer_range(M.globals()));
  for (Function &F : M)
    append_range(All, make_pointer_range(instructions(F)));
  erase_if(All, [](const Value *V) {
    return scalarsOf(*V).empty() || any_of(V->uses(), passesPayload);
  });
  return All;
}

static unsigned bitsAccessed(Instruction &I) {
  return (isa<LoadInst, StoreInst>(I) ? getLoadStoreType(&I)
                                      : I.getOperand(1)->getType())
      ->getScalarSizeInBits();
}

/// Whether \p I takes the scalar at its address for one of the same size.
static bool fits(Instruction &I, const DataLayout &DL) {
  OffsetSum Sum(accessedPointer(I), DL);
  Type *Ty = variableType(Sum.Base);
  while (Ty->isAggregateType())
    if (!DL.getGEPIndexForOffset(Ty, Sum.Fixed))
      return false;
  return Ty->getScalarSizeInBits() == bitsAccessed(I);
}

static Value *flatten(Value &Variable, Type &Scalar, const DataLayout &DL) {
  auto *Ty =
      ArrayType::get(&Scalar, DL.getTypeAllocSize(variableType(&Variable)) /
                                  DL.getTypeAllocSize(&Scalar));
  auto *Local = dyn_cast<AllocaInst>(&Variable);
  if (!Local)
    return retype(cast<GlobalVariable>(Variable), *Ty);
  Local->setAllocatedType(Ty);
  Local->setAlignment(DL.getABITypeAlign(Ty));
  return Local;
}

static Value *duplicate(Value &Variable, const Twine &Name) {
  if (auto *Local = dyn_cast<AllocaInst>(&Variable))
    return IRBuilder<>(Local).Insert(Local->clone(), Name);
  auto &Old = cast<GlobalVariable>(Variable);
  auto *New = new GlobalVariable(
      *Old.getParent(), Old.getValueType(), Old.isConstant(), Old.getLinkage(),
      Old.hasInitializer() ? Old.getInitializer() : nullptr, Name, &Old,
      Old.getThreadLocalMode(), Old.getAddressSpace());
  New->copyAttributesFrom(&Old);
  return New;
}

void flattenStructs(Module &M) {
  const DataLayout &DL = M.getDataLayout();
  DenseMap<Value *, SmallVector<Instruction *>> Accesses;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (Value *Pointer = accessedPointer(I))
        Accesses[stripOffsets(Pointer)].push_back(&I);

  SmallVector<WeakTrackingVH> Replaced;
  for (Value *Variable : structVariables(M)) {
    const ScalarsBySize Scalars = scalarsOf(*Variable);
    const SmallVector<Instruction *> Own = Accesses.lookup(Variable);
    if (Scalars.size() > 1 &&
        !all_of(Own, [&](Instruction *I) { return fits(*I, DL); }))
      continue;
    for (auto [Bits, Scalar] : drop_begin(Scalars)) {
      Value *Part = nullptr;
      for (Instruction *I : Own) {
        if (bitsAccessed(*I) != Bits)
          continue;
        if (!Part)
          Part = flatten(
              *duplicate(*Variable, Variable->getName() + "." + Twine(Bits)),
              *Scalar, DL);
        IRBuilder<> B(I);
        Value *Old = accessedPointer(*I);
        I->replaceUsesOfWith(Old, B.CreatePtrAdd(Part, byteOffset(B, Old)));
        Replaced.push_back(Old);
      }
    }
    flatten(*Variable, *Scalars.front().second, DL);
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
}

bool holdsStructs(Module &M) { return !structVariables(M).empty(); }

} // namespace dxstep
