// Turns an unpadded offset into a cbuffer's member into the real one.

#include "upgrade/CBufferAddress.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace dxstep;
using namespace dxstep::upgrade;

/// Offsets are 32 bits wide, and wrap as pointers do.
static int64_t wrap(uint64_t Bytes) { return SignExtend64<32>(Bytes); }

/// Adds \p Index * \p Scale. The optimizer spells an element's index as bytes
/// with a product, which is taken apart to a \p Depth.
static void addTerm(Offset &Sum, Value *Index, uint64_t Scale, unsigned Depth) {
  const APInt *C = nullptr;
  Value *A = nullptr;
  Value *B = nullptr;
  auto Low = [&] { return C->sextOrTrunc(32).getZExtValue(); };
  if (match(Index, m_APInt(C))) {
    Sum.Constant = wrap(Sum.Constant + Low() * Scale);
  } else if (Depth > 0 && match(Index, m_c_Mul(m_Value(A), m_APInt(C)))) {
    addTerm(Sum, A, Scale * Low(), /*Depth=*/0);
  } else if (Depth > 0 && match(Index, m_Shl(m_Value(A), m_APInt(C))) &&
             C->ult(32)) {
    addTerm(Sum, A, Scale << Low(), /*Depth=*/0);
  } else if (Depth > 0 && match(Index, m_AddLike(m_Value(A), m_Value(B)))) {
    addTerm(Sum, A, Scale, Depth - 1);
    addTerm(Sum, B, Scale, Depth - 1);
  } else if (wrap(Scale) != 0) {
    Sum.Terms.push_back({Index, wrap(Scale)});
  }
}

bool Offset::add(const GEPOperator &GEP, Shapes &Known) {
  Type *Source = Known.flatten(GEP.getSourceElementType());
  if (!GEP.getType()->isPointerTy() || Source->isScalableTy())
    return false;
  SmallVector<Value *> Indices(GEP.indices());
  for (auto Step = gep_type_begin(Source, ArrayRef(Indices));
       Value *Index : Indices) {
    if (StructType *Struct = Step.getStructTypeOrNull()) {
      Constant += Known.Old.getStructLayout(Struct)->getElementOffset(
          cast<ConstantInt>(Index)->getZExtValue());
    } else {
      uint64_t Scale = Step.getSequentialElementStride(Known.Old);
      bool InBytes = Scale == 1 && Index->getType()->getIntegerBitWidth() >= 32;
      addTerm(*this, Index, Scale, /*Depth=*/InBytes ? 4 : 0);
    }
    ++Step;
  }
  return true;
}

std::optional<Address> Address::find(const Shape &Member, Offset Unpadded,
                                     const DataLayout &Old) {
  Address A{&Member, {}, std::move(Unpadded)};
  Offset &Rest = A.Within;
  while (!A.Leaf->isLeaf()) {
    if (const Shape *Element = A.Leaf->Element) {
      int64_t From = Old.getTypeAllocSize(Element->Flat);
      int64_t To = alignTo(Element->Size, RowBytes);
      if (From == 0)
        return std::nullopt;
      int64_t Index = divideFloorSigned(Rest.Constant, From);
      Rest.Constant -= Index * From;
      A.Start.Constant += Index * To;
      bool Single = Rest.Terms.size() == 1;
      erase_if(Rest.Terms, [&](const Offset::Term &T) {
        if (T.Scale % From == 0)
          A.Start.Terms.push_back({T.Index, T.Scale / From * To});
        // A count of bytes can only mean whole scalars.
        else if (Element->isLeaf() && !Element->Flat->isVectorTy() && Single &&
                 From % T.Scale == 0)
          A.Start.Terms.push_back({T.Index, To, From / T.Scale});
        else
          return false;
        return true;
      });
      A.Leaf = Element;
      continue;
    }

    const StructLayout *Layout =
        Old.getStructLayout(cast<StructType>(A.Leaf->Flat));
    if (uint64_t(Rest.Constant) >= Layout->getSizeInBytes())
      return std::nullopt;
    unsigned Index = Layout->getElementContainingOffset(Rest.Constant);
    Rest.Constant -= int64_t(Layout->getElementOffset(Index));
    A.Start.Constant += int64_t(A.Leaf->Fields[Index].Offset);
    A.Leaf = A.Leaf->Fields[Index].Type;
  }
  if (uint64_t(Rest.Constant) >= A.Leaf->Size)
    return std::nullopt;
  return A;
}

Value *Address::emit(IRBuilder<> &Builder, Value *Member, int64_t Bytes) const {
  auto Int = [&](int64_t N) {
    return ConstantInt::getSigned(Builder.getInt32Ty(), wrap(N));
  };
  Bytes += Start.Constant;
  Value *Pointer = Member;

  // The back end takes the last variable index for a row, whatever its type,
  // so there is one index, and it counts rows.
  if (!Start.Terms.empty()) {
    Value *Row = nullptr;
    for (const auto &[Index, Scale, Divisor] : Start.Terms) {
      Value *Rows = Builder.CreateSExtOrTrunc(Index, Builder.getInt32Ty());
      if (Divisor != 1)
        Rows = Builder.CreateSDiv(Rows, Int(Divisor));
      if (Scale != RowBytes)
        Rows = Builder.CreateMul(Rows, Int(Scale / RowBytes));
      Row = Row ? Builder.CreateAdd(Row, Rows) : Rows;
    }
    int64_t Rows = divideFloorSigned(Bytes, RowBytes);
    Bytes -= Rows * RowBytes;
    if (Rows != 0)
      Row = Builder.CreateAdd(Row, Int(Rows));

    Type *First = Leaf->Size <= RowBytes ? Leaf->Padded : Builder.getInt32Ty();
    uint64_t Gap = RowBytes - (Leaf->Size <= RowBytes ? Leaf->Size : 4);
    LLVMContext &Context = Builder.getContext();
    Type *RowType =
        Gap == 0 ? First
                 : StructType::get(Context, {First, getPadding(Context, Gap)},
                                   /*isPacked=*/true);
    Pointer = Builder.CreateGEP(RowType, Pointer, Row);
  }
  return Bytes == 0 ? Pointer : Builder.CreatePtrAdd(Pointer, Int(Bytes));
}
