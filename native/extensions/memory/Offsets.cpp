// Rewrites the addresses that LLVM's back end would misread.
//
// dxil-flatten-arrays keeps one stride for each index of a chain of GEPs, and
// divides a negative offset as an unsigned one. dxil-resource-access takes the
// index of a cbuffer's last GEP for a row, whatever its stride, and an index
// into an array for a number of such arrays.

#include "extensions/handles/Handles.h"
#include "extensions/memory/Variables.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

constexpr unsigned RowBytes = 16;

static bool isMisread(Value *Pointer, const DataLayout &DL) {
  APInt Fixed(OffsetSum::IndexBits, 0);
  SmallPtrSet<Value *, 4> Seen;
  while (auto *GEP = dyn_cast<GEPOperator>(Pointer)) {
    SmallMapVector<Value *, APInt, 4> Strides;
    GEP->collectOffset(DL, OffsetSum::IndexBits, Strides, Fixed);
    for (const auto &[Index, Stride] : Strides)
      if (!Seen.insert(Index).second)
        return true;
    Pointer = GEP->getPointerOperand();
  }
  return Fixed.isNegative();
}

GetElementPtrInst *misreadAddress(Instruction &I) {
  auto *GEP = dyn_cast_or_null<GetElementPtrInst>(accessedPointer(I));
  return GEP && isa<GlobalVariable, AllocaInst>(stripOffsets(GEP)) &&
                 isMisread(GEP, I.getDataLayout())
             ? GEP
             : nullptr;
}

bool indexesArrayInElement(Value *Pointer) {
  IntrinsicInst *Element = asElementPointer(stripOffsets(Pointer));
  if (!Element ||
      !isa<dxil::RawBufferExtType>(Element->getArgOperand(0)->getType()))
    return false;
  for (; auto *GEP = dyn_cast<GEPOperator>(Pointer);
       Pointer = GEP->getPointerOperand())
    if (GEP->getNumIndices() > 1 && !GEP->hasAllConstantIndices())
      return true;
  return false;
}

/// A 16-bit index into a vector stays one when LLVM makes an array of it.
static void widenIndices(GetElementPtrInst &GEP) {
  IRBuilder<> B(&GEP);
  for (Use &Index : GEP.indices())
    if (!isa<Constant>(Index))
      Index.set(B.CreateSExtOrTrunc(Index, B.getInt32Ty()));
}

void mergeOffsets(Module &M) {
  SmallVector<WeakTrackingVH> Replaced;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      if (auto *GEP = dyn_cast<GetElementPtrInst>(&I))
        widenIndices(*GEP);
      GetElementPtrInst *Old = misreadAddress(I);
      if (!Old)
        continue;
      IRBuilder<> B(Old);
      Old->replaceAllUsesWith(
          B.CreatePtrAdd(stripOffsets(Old), byteOffset(B, Old)));
      Replaced.push_back(Old);
    }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
}

/// Null if \p Pointer has no run-time index, or one of less than a row.
static Value *addressInRows(IRBuilderBase &B, Value *Pointer,
                            const DataLayout &DL) {
  const auto [Base, Fixed, Strides] = OffsetSum(Pointer, DL);
  if (Strides.empty() || any_of(Strides, [](const auto &Entry) {
        return Entry.second.urem(RowBytes) != 0;
      }))
    return nullptr;
  Value *Rows = nullptr;
  auto Add = [&](Value *More) { Rows = Rows ? B.CreateAdd(Rows, More) : More; };
  for (const auto &[Index, Stride] : Strides) {
    Value *Count = B.CreateSExtOrTrunc(Index, B.getInt32Ty());
    Add(Stride == RowBytes
            ? Count
            : B.CreateMul(Count, B.getInt(Stride.sdiv(RowBytes))));
  }
  const APInt InRow = Fixed & (RowBytes - 1);
  if (Fixed != InRow)
    Add(B.getInt((Fixed - InRow).sdiv(RowBytes)));
  Value *Row = B.CreateGEP(ArrayType::get(B.getInt8Ty(), RowBytes), Base, Rows);
  return InRow.isZero() ? Row : B.CreatePtrAdd(Row, B.getInt(InRow));
}

/// Reads a scalar whose place in its row is known only at run time.
static Value *selectInRow(IRBuilderBase &B, Type *Scalar, Value *Start,
                          Value *Offset) {
  const unsigned Size = Scalar->getScalarSizeInBits() / 8;
  Value *Address = B.CreateGEP(ArrayType::get(B.getInt8Ty(), RowBytes), Start,
                               B.CreateLShr(Offset, Log2_32(RowBytes)));
  Value *Row =
      B.CreateLoad(FixedVectorType::get(Scalar, RowBytes / Size), Address);
  Value *InRow = B.CreateAnd(Offset, RowBytes - 1);
  Value *Chosen = B.CreateExtractElement(Row, B.getInt32(0));
  for (unsigned I : seq(1U, RowBytes / Size)) {
    Value *Here = B.CreateICmpEQ(InRow, B.getInt32(I * Size));
    Chosen = B.CreateSelect(Here, B.CreateExtractElement(Row, B.getInt32(I)),
                            Chosen);
  }
  return Chosen;
}

/// The optimizer makes one address of a choice between members. Null unless
/// \p Load has such an address, which moves by less than a row.
static Value *loadAtAnyByte(IRBuilderBase &B, LoadInst &Load) {
  Value *Pointer = Load.getPointerOperand();
  const OffsetSum Sum(Pointer, Load.getDataLayout());
  auto *Base = dyn_cast<IntrinsicInst>(Sum.Base);
  Value *Member = asElementPointer(Sum.Base) ? Base->getArgOperand(1) : nullptr;
  Type *Scalar = Load.getType()->getScalarType();
  if (!Base || Scalar->getScalarSizeInBits() < 16 ||
      ((!Member || isa<Constant>(Member)) &&
       all_of(Sum.Strides, [](const auto &Entry) {
         return Entry.second.urem(RowBytes) == 0;
       })))
    return nullptr;
  Value *Offset = byteOffset(B, Pointer);
  Instruction *Start = B.Insert(Base->clone());
  if (Member) {
    Offset = B.CreateAdd(Offset, Member);
    Start->setOperand(1, B.getInt32(0));
  }
  auto *Vector = dyn_cast<FixedVectorType>(Load.getType());
  if (!Vector)
    return selectInRow(B, Scalar, Start, Offset);
  Value *Result = PoisonValue::get(Vector);
  for (unsigned I : seq(Vector->getNumElements())) {
    Value *At =
        B.CreateAdd(Offset, B.getInt32(I * Scalar->getScalarSizeInBits() / 8));
    Result = B.CreateInsertElement(Result, selectInRow(B, Scalar, Start, At),
                                   B.getInt32(I));
  }
  return Result;
}

void countRows(Module &M) {
  SmallVector<WeakTrackingVH> Replaced;
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      auto *Load = dyn_cast<LoadInst>(&I);
      if (!Load || Load->getPointerAddressSpace() != ConstantMemory)
        continue;
      IRBuilder<> B(Load);
      Value *Old = Load->getPointerOperand();
      if (Value *Read = loadAtAnyByte(B, *Load)) {
        Load->replaceAllUsesWith(Read);
        Replaced.push_back(Load);
      } else if (Value *New = addressInRows(B, Old, M.getDataLayout())) {
        Load->setOperand(0, New);
        Replaced.push_back(Old);
      }
    }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
}

} // namespace dxstep
