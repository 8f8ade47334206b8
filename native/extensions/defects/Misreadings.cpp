// Sound IR that the next pass of LLVM's back end gets wrong. Each detector
// follows that pass's own steps.

#include "dxil/Metadata.h"
#include "extensions/defects/InIR.h"
#include "extensions/handles/Handles.h"
#include "extensions/idioms/Idioms.h"
#include "extensions/memory/Variables.h"
#include "extensions/memory/WideAccesses.h"
#include "extensions/operations/Passes.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace dxstep::defects {

std::string variableName(Value *Pointer) {
  const StringRef Name =
      getUnderlyingObject(Pointer)->getName().split('.').first;
  return Name.empty() ? "a variable" : demangle(Name);
}

static std::string resourceName(Value *Handle) {
  if (IntrinsicInst *Binding = asBinding(Handle))
    if (StringRef Name;
        getConstantStringInfo(Binding->getArgOperand(ResourceName), Name))
      return Name.str();
  return Handle->hasName() ? Handle->getName().str() : "a resource";
}

Sighting findMisreadRows(Instruction &I) {
  constexpr unsigned RowBytes = 16;
  auto *Load = dyn_cast<LoadInst>(&I);
  if (!Load || Load->getPointerAddressSpace() != ConstantMemory)
    return std::nullopt;
  const DataLayout &DL = I.getDataLayout();
  Value *Last = Load->getPointerOperand();
  for (auto *GEP = dyn_cast<GEPOperator>(Last); GEP;
       GEP = dyn_cast<GEPOperator>(GEP->getPointerOperand())) {
    // Only the last GEP may lead into a row, or have another stride than a row.
    if (APInt Fixed(OffsetSum::IndexBits, 0);
        GEP->accumulateConstantOffset(DL, Fixed)) {
      if (Fixed.isNegative() || (GEP != Last && Fixed.urem(RowBytes) != 0))
        return "";
      continue;
    }
    const uint64_t Stride = DL.getTypeAllocSize(GEP->getSourceElementType());
    if (GEP->getNumIndices() != 1 ||
        (GEP == Last ? Stride != RowBytes : Stride % RowBytes != 0))
      return "";
  }
  return std::nullopt;
}

Sighting findPartialLoads(Instruction &I) {
  auto *Load = dyn_cast<LoadInst>(&I);
  if (!Load)
    return std::nullopt;
  const OffsetSum Sum(Load->getPointerOperand(), I.getDataLayout());
  IntrinsicInst *Element = asElementPointer(Sum.Base);
  Value *Handle = Element ? Element->getArgOperand(0) : nullptr;
  if (!Handle ||
      !isa<dxil::TypedBufferExtType, dxil::TextureExtType>(Handle->getType()))
    return std::nullopt;
  // The load becomes the whole element at offset 0, and a scalar elsewhere.
  Type *Made = cast<TargetExtType>(Handle->getType())->getTypeParameter(0);
  if (!Sum.Strides.empty() || !Sum.Fixed.isZero())
    Made = Made->getScalarType();
  if (I.getType() == Made ||
      (!Made->isVectorTy() && I.getType() == FixedVectorType::get(Made, 1)))
    return std::nullopt;
  return resourceName(Handle);
}

Sighting findMisscaledIndices(Instruction &I) {
  Value *Pointer = accessedPointer(I);
  if (!Pointer || !indexesArrayInElement(Pointer))
    return std::nullopt;
  return resourceName(
      asElementPointer(stripOffsets(Pointer))->getArgOperand(0));
}

Sighting findLostOffsets(Instruction &I) {
  // The pass takes a fixed number of bytes for an index into an array.
  auto *GEP = dyn_cast<GetElementPtrInst>(&I);
  Type *Whole = GEP ? variableType(stripOffsets(GEP)) : nullptr;
  if (!Whole || !Whole->isStructTy() ||
      !GEP->getSourceElementType()->isIntegerTy(8) || GEP->hasAllZeroIndices())
    return std::nullopt;
  return variableName(GEP);
}

Sighting findHalvedAccesses(Instruction &I) {
  if (!isWideAccess(I))
    return std::nullopt;
  return resourceName(I.getOperand(0));
}

static Sighting misread(Instruction &I, bool ForRepeating) {
  Value *Address = misreadAddress(I);
  if (!Address)
    return std::nullopt;
  size_t Indices = 0;
  for (auto *GEP = dyn_cast<GEPOperator>(Address); GEP;
       GEP = dyn_cast<GEPOperator>(GEP->getPointerOperand()))
    Indices += count_if(GEP->indices(),
                        [](const Use &U) { return !isa<Constant>(U.get()); });
  if ((Indices > OffsetSum(Address, I.getDataLayout()).Strides.size()) !=
      ForRepeating)
    return std::nullopt;
  return variableName(Address);
}

Sighting findRepeatedIndices(Instruction &I) {
  return misread(I, /*ForRepeating=*/true);
}

Sighting findStepsBack(Instruction &I) {
  return misread(I, /*ForRepeating=*/false);
}

/// Whether the word that dxil-legalize puts in the place of \p Byte is its
/// extension. That pass drops each truncation, and sign-extends constants.
static bool widensExactly(const Value *Byte, bool Signed, unsigned Depth = 0) {
  if (const auto *Fixed = dyn_cast<ConstantInt>(Byte))
    return Signed || !Fixed->isNegative();
  const auto *I = dyn_cast<Instruction>(Byte);
  if (!I || Depth > MaxAnalysisRecursionDepth)
    return true;
  // It loads the whole element in which the byte lies.
  if (isa<LoadInst>(I)) {
    Type *Held = variableType(getUnderlyingObject(I->getOperand(0)));
    return !Held || (Held->isArrayTy() ? Held->getArrayElementType() : Held) ==
                        Byte->getType();
  }
  if (const auto *Cut = dyn_cast<TruncInst>(I)) {
    const Value *Word = Cut->getOperand(0);
    const DataLayout &DL = I->getDataLayout();
    return Signed ? Cut->hasNoSignedWrap() ||
                        ComputeMaxSignificantBits(Word, DL) <= 8
                  : Cut->hasNoUnsignedWrap() ||
                        computeKnownBits(Word, DL).countMaxActiveBits() <= 8;
  }
  if (isa<OverflowingBinaryOperator>(I) &&
      !(Signed ? I->hasNoSignedWrap() : I->hasNoUnsignedWrap()))
    return false;
  auto IsExact = [&](const Value *Operand) {
    return !Operand->getType()->isIntegerTy(8) ||
           widensExactly(Operand, Signed, Depth + 1);
  };
  return I->getOpcode() == Instruction::And && !Signed
             ? any_of(I->operand_values(), IsExact)
             : all_of(I->operand_values(), IsExact);
}

Sighting findUncutBytes(Instruction &I) {
  if (I.getNumOperands() == 0 || !I.getOperand(0)->getType()->isIntegerTy(8))
    return std::nullopt;
  auto AreExact = [&](bool Signed) {
    return all_of(I.operand_values(),
                  [&](const Value *V) { return widensExactly(V, Signed); });
  };
  switch (I.getOpcode()) {
  case Instruction::ZExt:
  case Instruction::UDiv:
  case Instruction::URem:
  case Instruction::LShr:
    return seenIf(!AreExact(/*Signed=*/false));
  case Instruction::SExt:
  case Instruction::SDiv:
  case Instruction::SRem:
  case Instruction::AShr:
    return seenIf(!AreExact(/*Signed=*/true));
  case Instruction::ICmp:
    return seenIf(!AreExact(/*Signed=*/true) && (cast<ICmpInst>(I).isSigned() ||
                                                 !AreExact(/*Signed=*/false)));
  default:
    return std::nullopt;
  }
}

Sighting findUncutShorts(Instruction &I) {
  // In IR that Clang did not make, an i16 may be meant as minimum precision.
  const Module &M = *I.getModule();
  return seenIf(I.getType()->isIntegerTy(16) &&
                M.getNamedMetadata("llvm.ident") && !hasNativeLowPrecision(M));
}

void findMovedDerivatives(Module &M, ModuleReport Found) {
  for (Instruction *Call : findConditionalDerivatives(M))
    Found(Call, "");
}

Sighting findLostCases(Instruction &I) { return seenIf(losesFirstCase(I)); }

} // namespace dxstep::defects
