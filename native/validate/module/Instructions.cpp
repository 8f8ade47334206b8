// The rules on LLVM's own instructions. Operations.cpp has those on the calls
// of DXIL's operations.

#include "validate/module/Checker.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace dxstep::operands;

namespace dxstep::validate {

using enum Rule;

static bool isAllowed(const Checker &C, const Instruction &I) {
  const bool Relaxed = C.IsLibrary || C.Target.ShaderProfile == Triple::Mesh ||
                       C.Target.ShaderProfile == Triple::Amplification;
  if (isa<InsertElementInst, ExtractElementInst, ShuffleVectorInst>(I))
    return Relaxed || C.Model > LastModel;
  if (isa<UnreachableInst>(I))
    return Relaxed && I.getPrevNode() && opcodeOf(*I.getPrevNode()) &&
           cast<CallInst>(I.getPrevNode())->doesNotReturn();
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return Call->getCalledFunction();
  if (isa<CastInst>(I))
    return !isa<PtrToIntInst, PtrToAddrInst, IntToPtrInst>(I);
  return isa<ReturnInst, UncondBrInst, CondBrInst, SwitchInst, BinaryOperator,
             AllocaInst, LoadInst, StoreInst, GetElementPtrInst,
             AtomicCmpXchgInst, AtomicRMWInst, CmpInst, PHINode, SelectInst,
             ExtractValueInst>(I);
}

static bool mayBeUndef(const Instruction &I, const Value *Operand) {
  if (isa<InsertElementInst, StoreInst>(I))
    return Operand == I.getOperand(0);
  return isa<PHINode>(I) ||
         (isa<ShuffleVectorInst>(I) && Operand == I.getOperand(1));
}

static Type *stripArrays(Type *Ty) {
  while (Ty && Ty->isArrayTy())
    Ty = Ty->getArrayElementType();
  return Ty;
}

static void checkInteger(Checker &C, const Instruction &I, Type *Ty) {
  if (Ty && Ty->isIntegerTy() && !Ty->isIntegerTy(32) &&
      C.require(!Ty->isIntegerTy(8), TypesI8, I))
    checkStoredType(C, Ty, I);
}

static void checkOperands(Checker &C, const Instruction &I) {
  for (const Value *Operand : I.operand_values()) {
    const auto *Folded = dyn_cast<ConstantExpr>(Operand);
    C.require(Folded ? none_of(Folded->operand_values(), IsaPred<UndefValue>)
                     : !isa<UndefValue>(Operand) || mayBeUndef(I, Operand),
              InstrNoReadingUninitialized, I);
    checkInteger(C, I, Operand->getType());
  }
  checkInteger(
      C, I,
      stripArrays(I.getType()->isPointerTy() ? findPointee(I) : I.getType()));
}

/// What a chain of addresses and bitcasts starts from.
static const Value *findBase(const Value *Pointer) {
  SmallPtrSet<const Value *, 4> Seen;
  while (isa<GEPOperator, BitCastOperator>(Pointer) &&
         Seen.insert(Pointer).second)
    Pointer = cast<User>(Pointer)->getOperand(0);
  return Pointer;
}

static void checkAddress(Checker &C, const GetElementPtrInst &Address) {
  checkStoredType(C, Address.getResultElementType(), Address);
  const uint64_t Size = C.sizeOf(Address.getSourceElementType());
  if (!Address.hasAllConstantIndices() ||
      !Address.getSourceElementType()->isSized() ||
      Address.getSourceElementType()->isScalableTy())
    return;
  const SmallVector<Value *, 4> Indices(Address.indices());
  const int64_t Offset =
      C.Layout.getIndexedOffsetInType(Address.getSourceElementType(), Indices);
  // As in DXC, the end is counted in 32 bits, so an index of -1 gets through.
  const uint32_t End = Offset + C.sizeOf(Address.getResultElementType());
  C.require(End <= Size, InstrInBoundsAccess, Address,
            formatv("It leads to byte {0} of {1}.", Offset, Size));
}

static void checkBitCast(Checker &C, const BitCastInst &Cast) {
  Type *From = Cast.getSrcTy(), *To = Cast.getDestTy();
  if (From->isPointerTy()) {
    From = findPointee(*Cast.getOperand(0));
    To = findPointee(Cast);
    if (!From || !To)
      return;
    // LLVM reads the constant address of an array's first element as the array.
    if (isa<GlobalVariable>(Cast.getOperand(0)) && !To->isArrayTy())
      From = stripArrays(From);
    if (!C.require(C.sizeOf(From) == C.sizeOf(To), InstrPtrBitCast, Cast,
                   formatv("They have {0} and {1} bytes.", C.sizeOf(From),
                           C.sizeOf(To))))
      return;
    From = stripArrays(From);
    To = stripArrays(To);
  }
  auto IsNarrow = [](const Type *Ty) {
    const uint64_t Bits = Ty->getPrimitiveSizeInBits().getKnownMinValue();
    return Bits != 0 && Bits < 32;
  };
  C.require(C.IsLibrary || (!From->isStructTy() && !To->isStructTy()),
            InstrStructBitCast, Cast);
  C.require(C.Flags.has(Flag::NativeLowPrecisionMode) ||
                (!IsNarrow(From) && !IsNarrow(To)),
            InstrMinPrecisonBitCast, Cast);
}

static void checkAtomic(Checker &C, const Instruction &I) {
  constexpr unsigned NodeRecordSpace = 6;
  const Value *Pointer = I.getOperand(0);
  C.require(C.Model >= 6 || !I.getOperand(1)->getType()->isIntegerTy(64),
            SmOpcodeInInvalidFunction, I,
            "A 64-bit atomic operation needs shader model 6.6.");
  C.require(is_contained({GroupSharedSpace, NodeRecordSpace},
                         Pointer->getType()->getPointerAddressSpace()),
            InstrAtomicOpNonGroupsharedOrRecord, I);
  const auto *Global = dyn_cast<GlobalVariable>(findBase(Pointer));
  C.require(!Global || !Global->isConstant(), InstrAtomicConst, I);
}

/// An instruction that \p I starts from is checked in its own turn.
static void checkSharedPointer(Checker &C, const Instruction &I) {
  const Value *From =
      isa<GetElementPtrInst, BitCastInst>(I) ? I.getOperand(0) : nullptr;
  C.require(From &&
                (isa<Instruction>(From) ? !isa<CallInst>(From)
                                        : isa<GlobalVariable>(findBase(From))),
            InstrFailToResloveTGSMPointer, I);
}

static void checkByOpcode(Checker &C, const Instruction &I) {
  constexpr unsigned GenericSpace = 4;
  switch (I.getOpcode()) {
  case Instruction::Alloca:
    checkStoredType(C, cast<AllocaInst>(I).getAllocatedType(), I);
    break;
  case Instruction::Load:
  case Instruction::Store:
    checkStoredType(C, getLoadStoreType(&I), I);
    break;
  case Instruction::GetElementPtr:
    checkAddress(C, cast<GetElementPtrInst>(I));
    break;
  case Instruction::ExtractValue:
    C.require(isa<AtomicCmpXchgInst>(I.getOperand(0)) ||
                  isResultStruct(*I.getOperand(0)->getType()),
              InstrExtractValue, I);
    break;
  case Instruction::SDiv:
    C.require(asNumber(I.getOperand(1)) != 0U, InstrNoIDivByZero, I);
    break;
  case Instruction::UDiv:
    C.require(asNumber(I.getOperand(1)) != 0U, InstrNoUDivByZero, I);
    break;
  case Instruction::AddrSpaceCast:
    C.require(I.getType()->getPointerAddressSpace() == GenericSpace ||
                  cast<AddrSpaceCastInst>(I).getSrcAddressSpace() ==
                      GenericSpace,
              InstrNoGenericPtrAddrSpaceCast, I);
    break;
  case Instruction::BitCast:
    checkBitCast(C, cast<BitCastInst>(I));
    break;
  case Instruction::AtomicCmpXchg:
  case Instruction::AtomicRMW:
    checkAtomic(C, I);
    break;
  default:
    break;
  }
}

void checkInstructions(Checker &C) {
  for (const Function &F : C.M) {
    for (const Instruction &I : instructions(F)) {
      checkAttachments(C, I);
      if (!C.require(isAllowed(C, I), InstrAllowed, I,
                     Twine("It is ") +
                         (isa<CallInst>(I) ? "a call through a pointer or of "
                                             "another type than the function's"
                                           : I.getOpcodeName()) +
                         ".") ||
          isa<CallInst>(I))
        continue;
      checkOperands(C, I);
      checkByOpcode(C, I);
      if (I.getType()->isPointerTy() &&
          I.getType()->getPointerAddressSpace() == GroupSharedSpace)
        checkSharedPointer(C, I);
    }
  }
}

} // namespace dxstep::validate
