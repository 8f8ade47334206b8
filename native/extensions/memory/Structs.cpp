// Addresses are byte offsets by now, so mostly the variables' types change:
//
//   struct { float a; int b; } V[2];      float V[4];
//   struct { float a; half b; } W[2];     float W[4]; half W16[8];
//
// Scalars of each size get an array that spans the whole variable. Where the
// optimizer reaches the same bytes as scalars of two sizes, there is one array
// of the smaller, and dxstep-retype-accesses takes the larger apart.

#include "dxil/AddressSpaces.h"
#include "extensions/handles/Handles.h"
#include "extensions/memory/Variables.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"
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

/// The first scalar of each size in \p Variable, if that holds numbers alone.
static ScalarsBySize scalarsOf(const Value &Variable) {
  const auto *Global = dyn_cast<GlobalVariable>(&Variable);
  Type *Whole = variableType(&Variable);
  if (!Whole || (Global && !Global->hasInitializer() &&
                 Global->getAddressSpace() != GroupSharedSpace))
    return {};
  ScalarsBySize Found;
  return addScalars(Whole, Found) ? Found : ScalarsBySize();
}

bool passesPayload(const Use &U) {
  const auto *Call = dyn_cast<CallInst>(U.getUser());
  return Call && Call->isArgOperand(&U) &&
         Call->getParamByRefType(U.getOperandNo());
}

static Type *typeAccessed(Instruction &I) {
  return isa<LoadInst, StoreInst>(I) ? getLoadStoreType(&I)
                                     : I.getOperand(1)->getType();
}

static unsigned bitsAccessed(Instruction &I) {
  return typeAccessed(I)->getScalarSizeInBits();
}

/// The scalar of \p Ty that holds byte \p Offset, which then counts from that
/// scalar. A step back from a run-time index lands in an earlier element.
static Type *scalarAt(Type *Ty, APInt &Offset, const DataLayout &DL) {
  while (Ty->isAggregateType())
    if (!DL.getGEPIndexForOffset(Ty, Offset))
      return nullptr;
  Ty = Ty->getScalarType();
  Offset &= DL.getTypeAllocSize(Ty).getFixedValue() - 1;
  return Ty;
}

/// The greatest power of two that divides the offset which \p I accesses.
static Align offsetAlignment(Instruction &I) {
  const OffsetSum Sum(accessedPointer(I), I.getDataLayout());
  unsigned Zeros = Sum.Fixed.countr_zero();
  for (const auto &[Index, Stride] : Sum.Strides)
    Zeros = std::min(
        Zeros,
        Stride.countr_zero() +
            computeKnownBits(Index, I.getDataLayout()).countMinTrailingZeros());
  return std::max(Align(uint64_t{1} << Zeros),
                  isa<LoadInst, StoreInst>(I) ? getLoadStoreAlignment(&I)
                                              : Align(bitsAccessed(I) / 8));
}

/// Whether \p I takes each scalar that it covers for one of the same size.
static bool fits(Instruction &I) {
  const DataLayout &DL = I.getDataLayout();
  const OffsetSum Sum(accessedPointer(I), DL);
  const unsigned Bits = bitsAccessed(I);
  for (uint64_t At = 0; At < DL.getTypeSizeInBits(typeAccessed(I));
       At += Bits) {
    APInt Offset = Sum.Fixed + At / 8;
    Type *Held = scalarAt(variableType(Sum.Base), Offset, DL);
    if (!Held || Held->getScalarSizeInBits() != Bits || !Offset.isZero())
      return false;
  }
  return offsetAlignment(I) >= Bits / 8;
}

/// The optimizer loads only the half of a 64-bit scalar that is used. Returns
/// the load of the whole, which keeps the variable fit for atomics.
static Instruction *widen(Instruction *I) {
  const DataLayout &DL = I->getDataLayout();
  if (!isa<LoadInst>(I) || !I->getType()->isIntegerTy())
    return I;
  OffsetSum Sum(I->getOperand(0), DL);
  Type *Held = scalarAt(variableType(Sum.Base), Sum.Fixed, DL);
  const uint64_t Into = Sum.Fixed.getZExtValue();
  const unsigned Bits = Held ? Held->getScalarSizeInBits() : 0;
  if (bitsAccessed(*I) >= Bits || Into * 8 + bitsAccessed(*I) > Bits ||
      any_of(Sum.Strides,
             [&](const auto &Entry) { return Entry.second.urem(Bits / 8); }))
    return I;
  IRBuilder<> B(I);
  Value *Start = I->getOperand(0);
  if (Into)
    Start = B.CreatePtrAdd(Sum.Base,
                           B.CreateSub(byteOffset(B, Start), B.getInt32(Into)));
  Instruction *Whole = B.CreateAlignedLoad(Held, Start, Align(1));
  Value *Part = B.CreateBitCast(Whole, B.getIntNTy(Bits));
  I->replaceAllUsesWith(
      B.CreateTrunc(Into ? B.CreateLShr(Part, Into * 8) : Part, I->getType()));
  RecursivelyDeleteTriviallyDeadInstructions(I);
  return Whole;
}

using Accesses = SmallVector<Instruction *>;

/// Those that hold structs, or bytes, or of whose scalars a part is accessed.
static MapVector<Value *, Accesses> findVariables(Module &M) {
  MapVector<Value *, Accesses> Found;
  for (GlobalVariable &Global : M.globals())
    Found.try_emplace(&Global);
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isa<AllocaInst>(I))
        Found.try_emplace(&I);
      else if (Value *Pointer = accessedPointer(I);
               Pointer && bitsAccessed(I) != 0)
        Found[stripOffsets(Pointer)].push_back(&I);
  Found.remove_if([](const auto &Entry) {
    const ScalarsBySize Scalars = scalarsOf(*Entry.first);
    if (Scalars.empty() || any_of(Entry.first->uses(), passesPayload))
      return true;
    Type *Element = variableType(Entry.first);
    while (Element->isArrayTy())
      Element = Element->getArrayElementType();
    if (Element->isStructTy() ||
        (Element->isIntegerTy(8) && isa<AllocaInst>(Entry.first) &&
         variableType(Entry.first) != Element))
      return false;
    return none_of(Entry.second, [&](Instruction *I) {
      return bitsAccessed(*I) >= 16 && bitsAccessed(*I) < Scalars.front().first;
    });
  });
  return Found;
}

static Value *flatten(Value &Variable, Type &Scalar, const DataLayout &DL) {
  auto *Ty = ArrayType::get(
      &Scalar,
      divideCeil(DL.getTypeAllocSize(variableType(&Variable)).getFixedValue(),
                 DL.getTypeAllocSize(&Scalar).getFixedValue()));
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

/// The size of the largest scalars that every access covers whole.
static unsigned commonBits(const Accesses &All) {
  unsigned Bits = 64;
  for (Instruction *I : All)
    Bits = std::min<uint64_t>(
        {Bits, bitsAccessed(*I), offsetAlignment(*I).value() * 8});
  return Bits;
}

void flattenStructs(Module &M) {
  const DataLayout &DL = M.getDataLayout();
  SmallVector<WeakTrackingVH> Replaced;
  for (auto &[Variable, Own] : findVariables(M)) {
    const ScalarsBySize Scalars = scalarsOf(*Variable);
    for (Instruction *&I : Own)
      I = widen(I);
    if (!all_of(Own, [](Instruction *I) { return fits(*I); })) {
      if (const unsigned Bits = commonBits(Own); Bits >= 16)
        flatten(*Variable,
                Scalars.contains(Bits) ? *Scalars.lookup(Bits)
                                       : *Type::getIntNTy(M.getContext(), Bits),
                DL);
      else if (Scalars.size() == 1)
        flatten(*Variable, *Scalars.front().second, DL);
      continue;
    }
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

bool holdsStructs(Module &M) { return !findVariables(M).empty(); }

} // namespace dxstep
