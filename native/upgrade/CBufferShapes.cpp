// Builds the padded types of older cbuffers, as Clang now does.

#include "upgrade/CBufferShapes.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::upgrade;

/// A dx.Layout states its size in 32 bits.
static constexpr uint64_t MaxBytes = UINT32_MAX;

TargetExtType *upgrade::asLayout(Type *T) {
  auto *Layout = dyn_cast<TargetExtType>(T);
  return Layout && Layout->getName() == "dx.Layout" ? Layout : nullptr;
}

Type *upgrade::getPadding(LLVMContext &Context, uint64_t Bytes) {
  return TargetExtType::get(Context, "dx.Padding", {}, {unsigned(Bytes)});
}

SmallVector<unsigned> Shape::fieldsByOffset() const {
  auto Order = to_vector(seq<unsigned>(Fields.size()));
  stable_sort(Order, [&](unsigned A, unsigned B) {
    return Fields[A].Offset < Fields[B].Offset;
  });
  return SmallVector<unsigned>(std::move(Order));
}

std::optional<Shape> Shapes::makeLeaf(Type *T) const {
  Type *Scalar = T->getScalarType();
  if (isa<ScalableVectorType>(T) ||
      !(Scalar->isIntegerTy() || Scalar->isFloatingPointTy()))
    return std::nullopt;
  auto *Vector = dyn_cast<FixedVectorType>(T);
  uint64_t Count = Vector ? Vector->getNumElements() : 1;

  Shape S;
  S.Flat = S.Padded = T;
  S.Size = Count * Old.getTypeAllocSize(Scalar);
  // Under an older layout a 3-vector would take the room of what follows it.
  if (New.getTypeAllocSize(T) != S.Size)
    S.Padded = ArrayType::get(Scalar, Count);
  return S;
}

std::optional<Shape> Shapes::makeArray(ArrayType &T) {
  Shape S;
  S.Element = get(T.getElementType());
  uint64_t Count = T.getNumElements();
  if (!S.Element || Count > MaxBytes / RowBytes)
    return std::nullopt;

  Type *Element = S.Element->Padded;
  uint64_t Stride = alignTo(S.Element->Size, RowBytes);
  uint64_t Gap = Stride - S.Element->Size;
  S.Flat = ArrayType::get(S.Element->Flat, Count);
  S.Size = Count == 0 ? 0 : Count * Stride - Gap;
  S.Overlaps = S.Element->Overlaps;
  if (Count < 2 || Gap == 0) {
    S.Padded = ArrayType::get(Element, Count);
    return S;
  }
  LLVMContext &Context = T.getContext();
  Type *Row = StructType::get(Context, {Element, getPadding(Context, Gap)},
                              /*isPacked=*/true);
  S.Padded = StructType::get(Context, {ArrayType::get(Row, Count - 1), Element},
                             /*isPacked=*/true);
  return S;
}

/// HLSL's packing rule, for a struct that has no stated offsets.
static uint64_t packAfter(uint64_t End, const Shape &Field,
                          const DataLayout &DL) {
  if (Field.isLeaf()) {
    uint64_t Offset =
        alignTo(End, DL.getTypeAllocSize(Field.Flat->getScalarType()));
    if (Offset % RowBytes + Field.Size <= RowBytes)
      return Offset;
  }
  return alignTo(End, RowBytes);
}

/// A packed struct of \p Elements that takes the place of \p Original.
static StructType *succeed(StructType &Original, ArrayRef<Type *> Elements) {
  LLVMContext &Context = Original.getContext();
  if (Original.isPacked() && Original.elements() == Elements)
    return &Original;
  if (!Original.hasName())
    return StructType::get(Context, Elements, /*isPacked=*/true);
  // The name shows in the tables and in the DXIL.
  constexpr StringLiteral Suffix = ".unpadded";
  std::string Name = Original.getName().split(Suffix).first.str();
  Original.setName(Name + Suffix.str());
  return StructType::create(Context, Elements, Name, /*isPacked=*/true);
}

std::optional<Shape> Shapes::makeStruct(StructType &T, TargetExtType *Layout) {
  if (T.isOpaque() ||
      (Layout && Layout->getNumIntParameters() != T.getNumElements() + 1))
    return std::nullopt;

  Shape S;
  for (auto [Index, Element] : enumerate(T.elements())) {
    const Shape *Field = get(Element);
    if (!Field)
      return std::nullopt;
    uint64_t Offset = Layout ? Layout->getIntParameter(Index + 1)
                             : packAfter(S.Size, *Field, Old);
    S.Fields.push_back({Field, Offset});
    S.Size = Offset + Field->Size;
    S.Overlaps |= Field->Overlaps;
  }
  if (Layout)
    S.Size = Layout->getIntParameter(0);

  LLVMContext &Context = T.getContext();
  SmallVector<Type *> Padded;
  uint64_t End = 0;
  SmallVector<unsigned> Order = S.fieldsByOffset();
  for (auto [Position, Index] : enumerate(Order)) {
    auto [Field, Offset] = S.Fields[Index];
    if (Offset > End)
      Padded.push_back(getPadding(Context, Offset - End));
    uint64_t Limit = Position + 1 < Order.size()
                         ? S.Fields[Order[Position + 1]].Offset
                         : std::max(S.Size, Offset);
    // A struct cannot say that fields overlap, but accesses go by offset.
    uint64_t Size = std::min(Field->Size, Limit - Offset);
    S.Overlaps |= Size < Field->Size;
    Padded.push_back(Size < Field->Size
                         ? ArrayType::get(Type::getInt8Ty(Context), Size)
                         : Field->Padded);
    End = Offset + Size;
  }
  if (S.Size > End)
    Padded.push_back(getPadding(Context, S.Size - End));
  S.Size = std::max(S.Size, End);
  S.Padded = succeed(T, Padded);

  auto Flat =
      map_to_vector(S.Fields, [](Shape::Field F) { return F.Type->Flat; });
  S.Flat = StructType::get(Context, Flat, T.isPacked());
  Flattened.try_emplace(StructType::get(Context, Flat), S.Flat);
  return S;
}

const Shape *Shapes::get(Type *T) {
  if (auto It = Known.find(T); It != Known.end())
    return It->second;

  std::optional<Shape> S;
  if (TargetExtType *Layout = asLayout(T)) {
    if (Layout->getNumTypeParameters() == 1)
      if (auto *Wrapped = dyn_cast<StructType>(Layout->getTypeParameter(0)))
        S = makeStruct(*Wrapped, Layout);
  } else if (auto *Struct = dyn_cast<StructType>(T)) {
    S = makeStruct(*Struct, /*Layout=*/nullptr);
  } else if (auto *Array = dyn_cast<ArrayType>(T)) {
    S = makeArray(*Array);
  } else {
    S = makeLeaf(T);
  }
  return Known[T] = S && S->Size <= MaxBytes
                        ? &Storage.emplace_back(std::move(*S))
                        : nullptr;
}

Type *Shapes::flatten(Type *T) {
  if (const Shape *S = Known.lookup(T))
    return S->Flat;
  if (auto *Array = dyn_cast<ArrayType>(T))
    return ArrayType::get(flatten(Array->getElementType()),
                          Array->getNumElements());
  auto *Struct = dyn_cast<StructType>(T);
  if (!Struct)
    return T;
  if (Type *Flat = Flattened.lookup(T))
    return Flat;

  // Clang indexed with a struct of its own, which stands for the cbuffer's
  // struct with the same fields.
  auto Fields = map_to_vector(Struct->elements(),
                              [&](Type *Field) { return flatten(Field); });
  Type *Flat = Flattened.lookup(StructType::get(T->getContext(), Fields));
  return Flattened[T] = Flat ? Flat
                             : StructType::get(T->getContext(), Fields,
                                               Struct->isPacked());
}
