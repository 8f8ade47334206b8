// Reads a cbuffer's layout from its handle type, where padding is explicit:
//
//   <{ float, pad(12), <{ [1 x <{ float, pad(12) }>], float }> }>
//
// is a float at 0 and a float[2] at 16.

#include "inspect/cbuffers/Layout.h"
#include "dxil/Metadata.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep;

using MemberGlobals = SmallVector<const GlobalVariable *>;

Member dxstep::makeNumbers(StringRef Scalar, uint32_t ScalarSize,
                           unsigned Count, uint64_t Offset) {
  Member Result;
  Result.Is = Count ? Member::Shape::Vector : Member::Shape::Scalar;
  Result.Type = Scalar.str() + (Count ? utostr(Count) : "");
  Result.Offset = Offset;
  Result.ScalarSize = ScalarSize;
  using enum api::ScalarKind;
  Result.Numbers = Scalar == "bool"             ? Bool
                   : Scalar.starts_with("uint") ? Uint
                   : Scalar.starts_with("int")  ? Int
                                                : Float;
  Result.Size = uint64_t(ScalarSize) * std::max(Count, 1U);
  return Result;
}

std::string dxstep::spellArray(StringRef Element, uint64_t Count) {
  size_t Bounds = Element.find('[');
  return formatv("{0}[{1}]{2}", Element.take_front(Bounds), Count,
                 Element.substr(Bounds));
}

Member dxstep::repeatMember(Member Element, uint64_t Count, uint64_t Pitch) {
  Member Result;
  Result.Is = Member::Shape::Array;
  Result.Type = spellArray(Element.Type, Count);
  Result.Offset = Element.Offset;
  Result.Count = Count;
  Result.Pitch = Pitch;
  Result.Parts.push_back(std::move(Element));
  if (Count != 0)
    Result.Size = Result.stride() * (Count - 1) + Result.Parts[0].Size;
  return Result;
}

static std::string spellScalar(const Type *Ty) {
  if (Ty->isIntegerTy(32))
    return "int";
  if (Ty->isIntegerTy())
    return formatv("int{0}_t", Ty->getIntegerBitWidth());
  std::string Name;
  raw_string_ostream(Name) << *Ty;
  return Name;
}

/// The length of an array that is spelt as its padded elements and a last one
/// without padding; 0 for any other struct.
static uint64_t countPaddedArray(const StructType &Ty) {
  if (!Ty.isLiteral() || Ty.getNumElements() != 2)
    return 0;
  const auto *Front = dyn_cast<ArrayType>(Ty.getElementType(0));
  const auto *Padded =
      Front ? dyn_cast<StructType>(Front->getElementType()) : nullptr;
  if (!Padded || Padded->getNumElements() != 2 ||
      Padded->getElementType(0) != Ty.getElementType(1) ||
      !isa<dxil::PaddingExtType>(Padded->getElementType(1)))
    return 0;
  return Front->getNumElements() + 1;
}

namespace {
class LayoutReader {
public:
  LayoutReader(const DataLayout &DL, bool InRows) : DL(DL), InRows(InRows) {}

  Member read(Type *Ty, uint64_t Offset);
  /// Only the members of a cbuffer's top level have \p Globals.
  Member readStruct(Type *Ty, uint64_t Offset, const MemberGlobals &Globals);

private:
  const DataLayout &DL;
  bool InRows;
  /// Structs nested in pairs double with each level, so fields are counted.
  int FieldsLeft = 1 << 15;
};
} // namespace

Member LayoutReader::read(Type *Ty, uint64_t Offset) {
  if (const auto *Array = dyn_cast<ArrayType>(Ty))
    return repeatMember(
        read(Array->getElementType(), Offset), Array->getNumElements(),
        InRows ? 0
               : DL.getTypeAllocSize(Array->getElementType()).getFixedValue());
  if (const auto *Struct = dyn_cast<StructType>(Ty))
    if (uint64_t Count = countPaddedArray(*Struct))
      return repeatMember(read(Struct->getElementType(1), Offset), Count);
  if (isa<StructType, dxil::LayoutExtType>(Ty))
    return readStruct(Ty, Offset, {});

  Type *Scalar = Ty->getScalarType();
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return makeNumbers(spellScalar(Scalar),
                     Scalar->isSized() ? DL.getTypeAllocSize(Scalar) : 0U,
                     Vector ? Vector->getNumElements() : 0, Offset);
}

Member LayoutReader::readStruct(Type *Ty, uint64_t Offset,
                                const MemberGlobals &Globals) {
  Member Result;
  Result.Is = Member::Shape::Struct;
  Result.Offset = Offset;
  // Older IR lists the size and the offsets in place of padding.
  const auto *Listed = dyn_cast<dxil::LayoutExtType>(Ty);
  auto *Struct = dyn_cast<StructType>(Listed ? Listed->getWrappedType() : Ty);
  if (!Struct ||
      (Listed ? Listed->getNumIntParameters() <= Struct->getNumElements()
              : !Struct->isSized()))
    return Result;
  Result.Type = Struct->hasName() ? Struct->getName() : "struct";
  Result.Size = Listed ? Listed->getSize() : DL.getTypeAllocSize(Struct);

  unsigned Next = 0;
  for (auto [I, Element] : enumerate(Struct->elements())) {
    if (isa<dxil::PaddingExtType>(Element) || --FieldsLeft < 0)
      continue;
    uint64_t At = Listed ? Listed->getOffsetOfElement(I)
                         : DL.getStructLayout(Struct)->getElementOffset(I);
    Member Field = read(Element, Offset + At);
    Field.Global = Next < Globals.size() ? Globals[Next++] : nullptr;
    if (Field.Global)
      Field.Name = demangle(Field.Global->getName());
    if (Field.Size != 0)
      Result.Parts.push_back(std::move(Field));
  }
  return Result;
}

Member dxstep::readElement(Type *Ty, const DataLayout &DL) {
  return LayoutReader(DL, /*InRows=*/false).read(Ty, 0);
}

static void readMembers(CBufferLayout &Layout, Type *HandleTy,
                        const MemberGlobals &Globals, const DataLayout &DL) {
  const auto *Ty = dyn_cast_or_null<dxil::CBufferExtType>(HandleTy);
  if (!Ty || Ty->getNumTypeParameters() != 1)
    return;
  Member Whole = LayoutReader(DL, /*InRows=*/true)
                     .readStruct(Ty->getResourceType(), 0, Globals);
  Layout.Members = std::move(Whole.Parts);
  if (!Layout.Binding)
    Layout.Size = Whole.Size;
}

std::vector<CBufferLayout>
dxstep::readCBuffers(const Module &M, const ResourceTable &Resources) {
  DenseMap<const Value *, MemberGlobals> Globals;
  for (const CBufferRecord &Record : readCBufferRecords(M))
    if (Record.Handle)
      Globals[Record.Handle] = Record.Members;

  std::vector<CBufferLayout> Layouts;
  DenseMap<const Resource *, size_t> Places;
  for (const Resource &R : Resources.withHeap()) {
    if (R.Class == dxil::ResourceClass::CBuffer) {
      Places[&R] = Layouts.size();
      Layouts.push_back({R.Name, R.Bytes, {}, &R});
    }
  }

  // Tests of dxil-cbuffer-access often have a handle that nothing creates.
  for (const GlobalVariable &Handle : M.globals()) {
    if (!isa<dxil::CBufferExtType>(Handle.getValueType()))
      continue;
    auto Bound = Resources.trace(Handle);
    auto Place = Bound.empty() ? Places.end() : Places.find(Bound.front());
    if (Place == Places.end() && !Globals.contains(&Handle) &&
        none_of(Handle.users(), IsaPred<LoadInst>))
      continue;
    CBufferLayout &Layout =
        Place == Places.end() ? Layouts.emplace_back() : Layouts[Place->second];
    Layout.Handle = &Handle;
    StringRef Name = Handle.getName();
    Name.consume_back(".cb");
    if (Layout.Name.empty())
      Layout.Name = Name;
  }

  for (CBufferLayout &Layout : Layouts)
    readMembers(Layout,
                Layout.Binding ? Layout.Binding->HandleTy
                               : Layout.Handle->getValueType(),
                Globals.lookup(Layout.Handle), M.getDataLayout());
  return Layouts;
}
