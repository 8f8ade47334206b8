// Reads the members of buffers from the type annotations of DXC's reflection
// data.

#include "dxil/Operands.h"
#include "inspect/cbuffers/Buffers.h"
#include "inspect/cbuffers/Layout.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;

namespace {
enum FieldTag : uint8_t {
  MatrixTag = 2,
  OffsetTag = 3,
  NameTag = 6,
  ComponentTag = 7,
};

class AnnotationReader {
public:
  explicit AnnotationReader(const Module &M);
  std::vector<Member> readCBuffer(StringRef Name);
  std::vector<AnnotatedElement> readElements();

private:
  Member readStruct(const StructType &Ty, uint64_t Offset);
  Member readField(Type *Ty, const MDNode *Field, uint64_t Offset);

  std::vector<const StructType *> Structs;
  DenseMap<const Type *, const MDNode *> Annotations;
  /// Structs nested in pairs double with each level, so fields are counted.
  int FieldsLeft = 1 << 15;
};
} // namespace

AnnotationReader::AnnotationReader(const Module &M) {
  // The list of structs has tag 0, then a value of each type and its fields.
  for (const MDNode *List : nodesOf(M, "dx.typeAnnotations")) {
    for (unsigned I = 1; numberAt(List, 0) == 0 && valueAt(List, I); I += 2) {
      const auto *Ty = dyn_cast<StructType>(valueAt(List, I)->getType());
      if (Ty && Ty->hasName()) {
        Structs.push_back(Ty);
        Annotations[Ty] = nodeAt(List, I + 1);
      }
    }
  }
}

/// The name in the source, without what DXC puts before it.
static StringRef sourceName(const StructType &Ty) {
  StringRef Name = Ty.hasName() ? Ty.getName() : "struct";
  for (StringRef Prefix :
       {"hostlayout.", "dx.alignment.legacy.", "struct.", "class."})
    Name.consume_front(Prefix);
  return Name;
}

static Member makeComponents(const MDNode *Field, const Type &Scalar,
                             unsigned Count, uint64_t Offset) {
  static constexpr const char *Names[] = {
      "int",     "bool",     "int16_t", "uint16_t", "int",   "uint",
      "int64_t", "uint64_t", "half",    "float",    "double"};
  uint64_t Kind = numberAt(Field, findTag(Field, ComponentTag));
  uint32_t Bits = Scalar.getScalarSizeInBits();
  return makeNumbers(Kind < std::size(Names) ? Names[Kind] : "float",
                     Bits == 16 || Bits == 64 ? Bits / 8 : 4, Count, Offset);
}

/// A matrix is an array of vectors, which older DXC wraps in a struct.
static Member readMatrix(Type *Ty, const MDNode *Field, const MDNode *Shape,
                         uint64_t Offset) {
  while (Ty->getNumContainedTypes() != 0)
    Ty = Ty->getContainedType(0);
  uint32_t Rows = numberAt(Shape, 0);
  uint32_t Columns = numberAt(Shape, 1);
  bool RowMajor = numberAt(Shape, 2) == 1;
  Member Matrix = repeatMember(
      makeComponents(Field, *Ty, RowMajor ? Columns : Rows, Offset),
      RowMajor ? Rows : Columns);
  Matrix.Is = Member::Shape::Matrix;
  Matrix.RowMajor = RowMajor;
  Matrix.Type = formatv("{0}{1}x{2}", makeComponents(Field, *Ty, 0, 0).Type,
                        Rows, Columns);
  return Matrix;
}

Member AnnotationReader::readField(Type *Ty, const MDNode *Field,
                                   uint64_t Offset) {
  const MDNode *Matrix = nodeAt(Field, findTag(Field, MatrixTag));
  if (const auto *Array = dyn_cast<ArrayType>(Ty))
    if (!Matrix || !Array->getElementType()->isVectorTy())
      return repeatMember(readField(Array->getElementType(), Field, Offset),
                          Array->getNumElements());
  if (Matrix)
    return readMatrix(Ty, Field, Matrix, Offset);
  if (const auto *Struct = dyn_cast<StructType>(Ty))
    return readStruct(*Struct, Offset);
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return makeComponents(Field, *Ty, Vector ? Vector->getNumElements() : 0,
                        Offset);
}

Member AnnotationReader::readStruct(const StructType &Ty, uint64_t Offset) {
  const MDNode *Fields = Annotations.lookup(&Ty);
  Member Result;
  Result.Is = Member::Shape::Struct;
  Result.Type = sourceName(Ty);
  Result.Offset = Offset;
  Result.Size = numberAt(Fields, 0);
  for (auto [I, Element] : enumerate(Ty.elements())) {
    const MDNode *Field = nodeAt(Fields, I + 1);
    if (!Field || --FieldsLeft < 0)
      break;
    Member Part = readField(
        Element, Field, Offset + numberAt(Field, findTag(Field, OffsetTag)));
    Part.Name = textAt(Field, findTag(Field, NameTag));
    if (Part.Size != 0)
      Result.Parts.push_back(std::move(Part));
  }
  stable_sort(Result.Parts, [](const Member &L, const Member &R) {
    return L.Offset < R.Offset;
  });
  return Result;
}

std::vector<Member> AnnotationReader::readCBuffer(StringRef Name) {
  // The record's pointer no longer says which type it points to. Of two types
  // with the cbuffer's name, the later is the one laid out for the host.
  for (const StructType *Ty : reverse(Structs))
    if (sourceName(*Ty) == Name && !Ty->getName().contains("struct."))
      return readStruct(*Ty, 0).Parts;
  return {};
}

std::vector<Member> dxstep::readAnnotatedMembers(const Module &M,
                                                 StringRef CBuffer) {
  return AnnotationReader(M).readCBuffer(CBuffer);
}

static uint64_t alignmentOf(const Member &Part) {
  uint64_t Most = std::max(Part.ScalarSize, 1U);
  for (const Member &Inner : Part.Parts)
    Most = std::max(Most, alignmentOf(Inner));
  return Most;
}

/// The annotations have a cbuffer's offsets, whatever the buffer is.
static void placeNaturally(Member &Part, uint64_t From) {
  const uint64_t Alignment = alignmentOf(Part);
  uint64_t End = Part.Offset = alignTo(From, Alignment);
  for (Member &Inner : Part.Parts) {
    placeNaturally(Inner, End);
    End = Inner.end();
  }
  if (Part.repeats()) {
    Part.Pitch = Part.Parts[0].Size;
    Part.Size = Part.Pitch * Part.Count;
  } else if (Part.Is == Member::Shape::Struct) {
    Part.Size = alignTo(End - Part.Offset, Alignment);
  }
}

std::vector<AnnotatedElement> AnnotationReader::readElements() {
  std::vector<AnnotatedElement> Elements;
  for (const StructType *Ty : Structs) {
    const StringRef Class = sourceName(*Ty).split('<').first;
    if (!Class.ends_with("StructuredBuffer"))
      continue;
    Member Buffer = readStruct(*Ty, 0);
    for (Member &Element : Buffer.Parts) {
      placeNaturally(Element, 0);
      Elements.push_back({Class == "StructuredBuffer"
                              ? dxil::ResourceClass::SRV
                              : dxil::ResourceClass::UAV,
                          std::move(Element)});
    }
  }
  return Elements;
}

std::vector<AnnotatedElement> dxstep::readAnnotatedElements(const Module &M) {
  return AnnotationReader(M).readElements();
}
