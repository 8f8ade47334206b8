// Fills what a shader reads with numbers that count up, so that each can be
// told from the others, and what it only writes with zeros.

#include "execute/scene/Writer.h"
#include "execute/machine/Texture.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace dxstep;
using dxil::ElementType;
using dxil::ResourceClass;
using dxil::ResourceKind;
using exec::Leaf;

static constexpr uint32_t MaxArraySize = 16;
static constexpr uint32_t UnboundedArraySize = 4;
static constexpr uint32_t MaxElementBytes = 65536;

static std::string kindOf(const Resource &R) {
  StringRef Prefix = R.Class == ResourceClass::UAV ? "RW" : "";
  switch (R.Kind) {
  case ResourceKind::CBuffer:
    return "ConstantBuffer";
  case ResourceKind::TBuffer:
  case ResourceKind::TypedBuffer:
    return (Prefix + "Buffer").str();
  case ResourceKind::RawBuffer:
    return (Prefix + "ByteAddressBuffer").str();
  default:
    return isTyped(R.Kind) || R.Kind == ResourceKind::Sampler ||
                   R.Kind == ResourceKind::StructuredBuffer
               ? (Prefix + getKindName(R.Kind)).str()
               : "";
  }
}

exec::Leaves InputsWriter::elementOf(const Resource &R) {
  exec::Leaves Element;
  if (R.HandleTy && R.HandleTy->getNumTypeParameters() &&
      R.Kind != ResourceKind::RawBuffer && R.Bytes <= MaxElementBytes)
    Element = Types.leaves(R.HandleTy->getTypeParameter(0));
  if (!Element.empty())
    return Element;
  // Without a type, there are only words.
  bool Typed = exec::Shape{R.Kind}.isTyped();
  bool Floats = R.Format == ElementType::F16 || R.Format == ElementType::F32 ||
                R.Format >= ElementType::SNormF16;
  uint32_t Bytes = Typed ? 4 * (R.Components ? R.Components : 4)
                         : std::clamp(R.Bytes, 4U, MaxElementBytes);
  for (uint32_t At = 0; At + 4 <= Bytes; At += 4)
    Element.push_back({Floats ? Leaf::Float : Leaf::Integer, 32, At});
  return Element;
}

static exec::Format formatOf(const Resource &R, const exec::Leaves &Element,
                             uint32_t Stride) {
  Leaf First = Element.front();
  if (First.Width < 16 || any_of(
                              Element,
                              [&](Leaf L) {
                                return L.Kind != First.Kind ||
                                       L.Width != First.Width;
                              }))
    return {"", exec::Format::Unsigned, Stride % 4 ? 2U : 4U};
  bool Unsigned = R.Kind == ResourceKind::RawBuffer ||
                  is_contained({ElementType::U16, ElementType::U32}, R.Format);
  return {"",
          First.Kind == Leaf::Float ? exec::Format::Float
          : Unsigned                ? exec::Format::Unsigned
                                    : exec::Format::Signed,
          First.size()};
}

static std::string membersIn(const CBufferLayout &Layout, uint64_t Row) {
  SmallVector<StringRef> Names;
  for (const Member &Field : Layout.Members)
    if (Field.Offset < Row + RowBytes && Field.end() > Row &&
        !Field.Name.empty())
      Names.push_back(Field.Name);
  return Names.empty() ? "" : " # " + yaml::escape(join(Names, ", "), false);
}

void InputsWriter::addData(const Resource &R, const exec::Leaves &Element,
                           const exec::Format &Type, uint32_t Stride,
                           uint32_t Elements) {
  bool IsCBuffer = isPacked(R);
  exec::Block Data;
  Data.resize(size_t{Stride} * Elements);
  unsigned Next = IsCBuffer ? 1 : Filled++ % 10 * 10;
  for (size_t Start = 0; Start < Data.Bytes.size(); Start += Stride) {
    for (Leaf L : Element) {
      unsigned Number = Next++ % 997 + 1;
      exec::Cell Value(Number & exec::lowBits(L.Width));
      if (L.Kind == Leaf::Float)
        Value = {exec::fromDouble(Number + 0.5, L.Width),
                 L.size() == Type.Size ? exec::HoldsFloat : 0U};
      if (L.Offset + L.size() <= Stride)
        Data.write(Start + L.Offset, L.size(), Value);
    }
  }
  auto Layout = find_if(CBuffers, [&](auto &C) { return C.Name == R.Name; });
  size_t Line = IsCBuffer ? RowBytes : alignTo(8 * Type.Size, Stride);
  Buffers += "[\n";
  for (size_t Row = 0; Row < Data.Bytes.size(); Row += Line) {
    Buffers += "       ";
    for (size_t At = Row;
         At + Type.Size <= std::min(Row + Line, Data.Bytes.size());
         At += Type.Size)
      Buffers += " " + Type.print(Data.read(At, Type.Size)) + ",";
    if (IsCBuffer && Layout != CBuffers.end())
      Buffers += membersIn(*Layout, Row);
    Buffers += "\n";
  }
  Buffers += "      ]\n";
}

uint32_t InputsWriter::addTextureSize(const Resource &R, bool IsRead) {
  const exec::Axes Has(R.Kind);
  const bool IsVolume = Has.Spatial == 3;
  exec::Extent Size{std::clamp(Threads[0], 4U, 16U),
                    std::clamp(Threads[1], 4U, 16U),
                    Has.Cube                  ? 6U
                    : Has.Layered || IsVolume ? 2U
                                              : 1U};
  if (Picture)
    suitTexture(R, IsRead, Size);
  Size.Height = Has.Cube ? Size.Width : Has.Spatial > 1 ? Size.Height : 1;
  Size.SampleCount = Has.Multisampled ? 4 : 1;
  Buffers += formatv("    OutputProps: {{ Width: {0}, Height: {1}, Depth: {2}",
                     Size.Width, Size.Height, Size.Depth);
  if (Size.MipLevels > 1)
    Buffers += formatv(", MipLevels: {0}", Size.MipLevels);
  Buffers += Has.Multisampled ? ", SampleCount: 4 }\n" : " }\n";
  return Size.allTexels(IsVolume);
}

void InputsWriter::addBuffer(const Resource &R, StringRef Name, uint32_t Count,
                             bool IsRead) {
  exec::Leaves Element = elementOf(R);
  bool Typed = exec::Shape{R.Kind}.isTyped();
  uint32_t Stride = Element.back().Offset + Element.back().size();
  if (!Typed)
    Stride = std::max(Stride, std::min(R.Bytes, MaxElementBytes));
  exec::Format Type = formatOf(R, Element, Stride);
  if (R.Kind == ResourceKind::TBuffer) {
    Stride = alignTo(Stride, RowBytes);
    Type = {"", exec::Format::Unsigned, 4};
  }
  static constexpr StringLiteral Classes[] = {"Hex", "UInt", "Int", "Float"};
  Buffers += formatv("  - Name: {0}\n    Format: {1}{2}\n", Name,
                     Classes[Type.Kind], Type.Size * 8);

  uint32_t Elements = std::clamp(product_of(Threads), 8U, 256U);
  if (isPacked(R))
    Elements = 1;
  else if (R.Kind == ResourceKind::RawBuffer)
    Elements *= 4;
  else
    Elements = std::min(Elements, std::max(4096 / Stride, 4U));
  if (R.Kind == ResourceKind::StructuredBuffer)
    Buffers += formatv("    Stride: {0}\n", Stride);
  if (R.Kind == ResourceKind::TBuffer)
    Buffers += "    Channels: 4\n";
  else if (Typed && Element.size() > 1)
    Buffers += formatv("    Channels: {0}\n", Element.size());
  const bool IsTexture = exec::Shape{R.Kind}.isTexture();
  if (IsTexture)
    Elements = addTextureSize(R, IsRead);
  if (Count > 1)
    Buffers += formatv("    ArraySize: {0}\n", Count);
  if (IsTexture && Picture)
    return;
  if (!IsRead) {
    Buffers += formatv("    FillSize: {0}\n", Stride * Elements);
    return;
  }
  Buffers += Count > 1 ? "    Data:\n" : "    Data: ";
  for (uint32_t I = 0; I < Count; ++I) {
    Buffers += Count > 1 ? "    - " : "";
    addData(R, Element, Type, Stride, Elements);
  }
}

void InputsWriter::add(const Resource &R, bool IsRead) {
  // Without a register, only its name could bind it.
  if (!R.Register && R.Name.empty())
    return;
  bool IsSampler = R.Class == ResourceClass::Sampler;
  exec::Location At{
      R.Class, R.Space,
      R.Register.value_or(exec::Register::FirstSpare + Taken.size())};
  uint32_t Wanted =
      IsSampler ? 1
                : std::min(R.Count.value_or(UnboundedArraySize), MaxArraySize);
  // A resource that is never used may overlap one that is.
  uint32_t Count = 0;
  while (!kindOf(R).empty() && Count < Wanted &&
         Taken.insert({At.Class, At.Space, At.Register + Count}).second)
    ++Count;
  if (Count != 0)
    addBinding(R, At, Count, IsRead);
}

bool InputsWriter::addAt(const Resource &R, exec::Location At, bool IsRead) {
  if (kindOf(R).empty() || !Taken.insert(At).second)
    return false;
  addBinding(R, At, /*Count=*/1, IsRead);
  return true;
}

void InputsWriter::addBinding(const Resource &R, exec::Location At,
                              uint32_t Count, bool IsRead) {
  std::string Name = R.Name;
  if (Name.empty() || !Names.insert(Name).second)
    Name += (Name.empty() ? "" : " at ") + At.str();
  if (!all_of(Name, [](char C) { return isAlnum(C) || C == '_'; }))
    Name = '"' + yaml::escape(Name, /*EscapePrintable=*/false) + '"';

  if (R.Class == ResourceClass::Sampler)
    addSampler(R, Name);
  else if (Count > 1 || !addSuitedValues(R, Name))
    addBuffer(R, Name, Count, IsRead);
  Bindings += formatv("    - Name: {0}\n      Kind: {1}\n{2}", Name, kindOf(R),
                      R.Counter ? "      HasCounter: true\n" : "");
  if (At.Heap)
    Bindings += formatv("      HeapIndex: {0}\n", At.Register);
  else if (!R.Register)
    Bindings += formatv("      DirectXBinding: {{ Space: {0} }\n", At.Space);
  else
    Bindings +=
        formatv("      DirectXBinding: {{ Register: {0}, Space: {1} }\n",
                At.Register, At.Space);
}

std::string InputsWriter::finish() const {
  std::string Text;
  if (!Buffers.empty())
    Text += "Buffers:\n" + Buffers;
  if (!Samplers.empty())
    Text += "Samplers:\n" + Samplers;
  if (!Bindings.empty())
    Text += "DescriptorSets:\n  - Resources:\n" + Bindings;
  return Text;
}
