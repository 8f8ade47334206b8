// Fills what a shader reads with numbers that count up, so that each can be
// told from the others, and what it only writes with zeros.

#include "execute/Defaults.h"
#include "execute/decode/Decoder.h"
#include "execute/decode/Entry.h"
#include "execute/machine/Machine.h"
#include "execute/machine/Texture.h"
#include "inspect/cbuffers/Layout.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/YAMLParser.h"
#include <set>

using namespace llvm;
using namespace dxstep;
using dxil::ElementType;
using dxil::ResourceClass;
using dxil::ResourceKind;
using exec::Leaf;

static constexpr uint32_t MaxArraySize = 16;
static constexpr uint32_t UnboundedArraySize = 4;
static constexpr uint32_t MaxElementBytes = 65536;

namespace {
class Writer {
public:
  Writer(const Module &First, const std::array<uint32_t, 3> &Threads)
      : Types(First), CBuffers(readCBuffers(First, Types.Resources)),
        Threads(Threads) {}

  const ResourceTable &declared() const { return Types.Resources; }
  void add(const Resource &R, bool IsRead);
  /// Adds one descriptor of an array or a heap, unless it is there.
  bool addAt(const Resource &R, exec::Location At, bool IsRead);
  std::string finish() const;

private:
  exec::Leaves elementOf(const Resource &R);
  void addBinding(const Resource &R, exec::Location At, uint32_t Count,
                  bool IsRead);
  void addBuffer(const Resource &R, StringRef Name, uint32_t Count,
                 bool IsRead);
  void addData(const Resource &R, const exec::Leaves &Element,
               const exec::Format &Type, uint32_t Stride, uint32_t Elements);

  exec::Decoder Types;
  std::vector<CBufferLayout> CBuffers;
  std::array<uint32_t, 3> Threads;
  std::string Buffers, Samplers, Bindings;
  std::set<exec::Location> Taken;
  StringSet<> Names;
  unsigned Filled = 0;
};
} // namespace

static bool isPacked(const Resource &R) {
  return R.Kind == ResourceKind::CBuffer || R.Kind == ResourceKind::TBuffer;
}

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
  case ResourceKind::Sampler:
  case ResourceKind::StructuredBuffer:
  case ResourceKind::Texture1D:
  case ResourceKind::Texture1DArray:
  case ResourceKind::Texture2D:
  case ResourceKind::Texture2DArray:
  case ResourceKind::Texture3D:
    return (Prefix + getKindName(R.Kind)).str();
  default:
    return "";
  }
}

exec::Leaves Writer::elementOf(const Resource &R) {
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

void Writer::addData(const Resource &R, const exec::Leaves &Element,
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

void Writer::addBuffer(const Resource &R, StringRef Name, uint32_t Count,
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
  if (Typed && R.Kind != ResourceKind::TypedBuffer) {
    exec::Axes Has(R.Kind);
    uint32_t Width = std::clamp(Threads[0], 4U, 16U);
    uint32_t Height = Has.Spatial > 1 ? std::clamp(Threads[1], 4U, 16U) : 1;
    uint32_t Depth = Has.Layered || Has.Spatial == 3 ? 2 : 1;
    Buffers +=
        formatv("    OutputProps: {{ Width: {0}, Height: {1}, Depth: {2} }\n",
                Width, Height, Depth);
    Elements = Width * Height * Depth;
  }
  if (Count > 1)
    Buffers += formatv("    ArraySize: {0}\n", Count);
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

void Writer::add(const Resource &R, bool IsRead) {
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

bool Writer::addAt(const Resource &R, exec::Location At, bool IsRead) {
  if (kindOf(R).empty() || !Taken.insert(At).second)
    return false;
  addBinding(R, At, /*Count=*/1, IsRead);
  return true;
}

void Writer::addBinding(const Resource &R, exec::Location At, uint32_t Count,
                        bool IsRead) {
  std::string Name = R.Name;
  if (Name.empty() || !Names.insert(Name).second)
    Name += (Name.empty() ? "" : " at ") + At.str();
  if (!all_of(Name, [](char C) { return isAlnum(C) || C == '_'; }))
    Name = '"' + yaml::escape(Name, /*EscapePrintable=*/false) + '"';

  if (R.Class == ResourceClass::Sampler)
    Samplers += formatv("  - {{ Name: {0}, Address: Clamp{1} }\n", Name,
                        R.ComparisonSampler ? ", ComparisonOp: Less" : "");
  else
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

std::string Writer::finish() const {
  std::string Text = "DispatchParameters:\n  DispatchGroupCount: [1, 1, 1]\n";
  if (!Buffers.empty())
    Text += "Buffers:\n" + Buffers;
  if (!Samplers.empty())
    Text += "Samplers:\n" + Samplers;
  if (!Bindings.empty())
    Text += "DescriptorSets:\n  - Resources:\n" + Bindings;
  return Text;
}

/// The resources that may be loaded from: a pointer to one counts.
static SmallPtrSet<const Resource *, 8> findRead(const Module &M,
                                                 const ResourceTable &Table) {
  SmallPtrSet<const Resource *, 8> Read;
  for (const Function &F : M) {
    if (!F.isDeclaration() || !(F.getName().contains_insensitive("load") ||
                                F.getName().contains("getpointer")))
      continue;
    for (const User *Call : F.users())
      for (const Value *Operand : drop_end(Call->operand_values()))
        if (!Operand->getType()->isIntOrIntVectorTy())
          Read.insert_range(Table.trace(*Operand));
  }
  return Read;
}

/// The same resource in the first step, which still has its element's type.
static const Resource *findEarly(const ResourceTable &Declared,
                                 const Resource &R) {
  const Resource *Early = find_if(Declared.withHeap(), [&](const Resource &E) {
    return (E.Class == R.Class || (isPacked(E) && isPacked(R))) &&
           E.Name == R.Name && E.FromHeap == R.FromHeap &&
           (!R.Name.empty() ||
            (E.Register == R.Register && E.Space == R.Space && !R.FromHeap));
  });
  return Early == Declared.withHeap().end() ? nullptr : Early;
}

static Resource withType(Resource R, const Resource *Early) {
  if (Early)
    R.HandleTy = Early->HandleTy;
  return R;
}

/// Which descriptors of a heap or a long array are needed depends on the data,
/// and a new one may lead to the next. So the shader is run until it finds all.
static void addIndexed(Writer &Out, const Module &Last,
                       const ResourceTable &Final,
                       function_ref<bool(const Resource &)> IsRead) {
  constexpr unsigned MaxRounds = 8;
  constexpr unsigned MaxAdded = 48;
  auto IsIndexed = [](const Resource &R) { return R.Count != 1U; };
  if (none_of(Final.withHeap(), IsIndexed))
    return;
  const auto Code = expectedToOptional(exec::decode(Last, ""));
  unsigned Added = 0;
  for (unsigned Round = 0; Code && Round < MaxRounds; ++Round) {
    const auto Inputs = expectedToOptional(exec::readPipeline(Out.finish()));
    if (!Inputs)
      return;
    const auto Result =
        expectedToOptional(exec::run(*Code, *Inputs, {.Budget = 5'000'000}));
    if (!Result)
      return;
    const unsigned Before = Added;
    for (auto [At, Maker] : Result->Vacant) {
      const Resource *R = nullptr;
      if (Maker)
        if (const auto Found = Final.trace(*Maker); !Found.empty())
          R = Found.front();
      if (R && IsIndexed(*R) && Added < MaxAdded &&
          (At.Heap || At.Register <= R->lastRegister()))
        Added += Out.addAt(withType(*R, findEarly(Out.declared(), *R)), At,
                           IsRead(*R));
    }
    if (Added == Before)
      return;
  }
}

std::string exec::makeDefaultInputs(const Module &First, const Module &Last) {
  std::vector<EntryPoint> Entries = findEntryPoints(First);
  std::array<uint32_t, 3> Threads{1, 1, 1};
  if (!Entries.empty() && Entries[0].Threads.size() == 3)
    copy(Entries[0].Threads, Threads.begin());
  Writer Out(First, Threads);
  ResourceTable Final(Last);
  auto Read = findRead(Last, Final);
  auto IsRead = [&](const dxstep::Resource &R) {
    return R.Class != ResourceClass::UAV || Read.contains(&R);
  };
  SmallPtrSet<const dxstep::Resource *, 8> Kept;
  for (const dxstep::Resource &Bound : Final.all()) {
    const dxstep::Resource *Early = findEarly(Out.declared(), Bound);
    Kept.insert(Early);
    Out.add(withType(Bound, Early), IsRead(Bound));
  }
  // A wrong pass may be why a resource is gone.
  for (const dxstep::Resource &Early : Out.declared().all())
    if (!Kept.contains(&Early))
      Out.add(Early, Early.Class != ResourceClass::UAV);
  addIndexed(Out, Last, Final, IsRead);
  // A library has to say which of its shaders is meant.
  if (Entries.size() < 2)
    return Out.finish();
  return "Shaders:\n  - { Stage: Compute, Entry: \"" +
         yaml::escape(Entries[0].F->getName()) + "\" }\n" + Out.finish();
}
