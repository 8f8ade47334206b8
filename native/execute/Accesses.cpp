#include "execute/Accesses.h"
#include "execute/machine/Texture.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace dxstep::exec;
namespace api = dxstep::api;

static constexpr StringLiteral Padding = "padding";

namespace {
struct Scalar {
  int64_t Offset;
  Format Type;
};
} // namespace

/// Offsets inside an array are those of its first element.
static std::optional<Scalar> findScalar(const api::CBufferValue &In,
                                        int64_t At) {
  if (At < In.Offset || At >= In.Offset + In.Size)
    return std::nullopt;
  if (In.Members) {
    for (const api::CBufferMember &Field : *In.Members)
      if (auto Found = findScalar(Field, At))
        return Found;
    return std::nullopt;
  }
  if (In.Element) {
    int64_t Stride = std::max<int64_t>(In.Stride.value_or(1), 1);
    int64_t Skipped = (At - In.Offset) / Stride * Stride;
    auto Found = findScalar(*In.Element, At - Skipped);
    if (Found)
      Found->Offset += Skipped;
    return Found;
  }
  StringRef Name = In.Type;
  int Count = 1;
  if (In.Kind == api::CBufferValueKind::Vector)
    to_integer(Name.substr(Name.rtrim("0123456789").size()), Count);
  int64_t Size = std::clamp<int64_t>(In.Size / std::max(Count, 1), 1, 8);
  return Scalar{At - (At - In.Offset) % Size, Format::ofScalar(Name, Size)};
}

static std::optional<Scalar> findScalar(const api::CBuffer &In, int64_t At) {
  for (const api::CBufferMember &Member : In.Members)
    if (auto Found = findScalar(Member, At))
      return Found;
  return std::nullopt;
}

/// The inputs may call a buffer anything, so its register comes first.
static const api::Binding *findBinding(const Access &A,
                                       ArrayRef<api::Binding> Bindings) {
  if (!A.At || A.At->Heap)
    return nullptr;
  auto Class = static_cast<api::ResourceClass>(A.At->Class);
  for (const api::Binding &B : Bindings) {
    int64_t Index = A.At->Register - B.Register.value_or(0).Value;
    if (B.Register ? B.Class == Class && B.Space == A.At->Space && Index >= 0 &&
                         (!B.Count || Index < *B.Count)
                   : A.Data && B.Name == A.Data->Name)
      return &B;
  }
  return nullptr;
}

static std::string print(const Format &Type, Cell Value) {
  return Value.Marks & Undefined ? "undefined" : Type.print(Value);
}

/// IR has no signs, so the format in the inputs decides.
static std::string printUndeclared(const Access &A, Leaf L, Cell Value) {
  Format Type{"", Format::Unsigned, L.size()};
  if (A.What == Action::Counter)
    return print(Type, Value);
  Format::Class Given = A.Data ? A.Data->Type.Kind : Format::Hex;
  if (L.Kind == Leaf::Float || Value.Marks & HoldsFloat ||
      (Given == Format::Float && A.Data->Type.Size == L.size()))
    return print({"", Format::Float, L.size()}, Value);
  std::string Unsigned = print(Type, Value);
  std::string Signed = print({"", Format::Signed, L.size()}, Value);
  if (Given == Format::Unsigned || Signed == Unsigned)
    return Unsigned;
  return Given == Format::Signed ? Signed : Signed + " or " + Unsigned;
}

/// A row is loaded in one type, whatever those of its members are.
static std::vector<std::string> printRow(const Access &A,
                                         const api::CBuffer &Layout) {
  Block Loaded;
  Loaded.resize(A.Size + 8);
  unsigned Width = A.Values.front().first.size();
  for (auto [Index, Entry] : enumerate(A.Values))
    if (Index * Width < A.Size)
      Loaded.write(Index * Width, Width,
                   {Entry.second.Bits, Entry.second.Marks & unsigned{Doubts}});

  std::vector<std::string> Values;
  for (uint32_t At = 0; At < A.Size;) {
    int64_t Offset = static_cast<int64_t>(A.Offset) + At;
    std::optional<Scalar> Found = findScalar(Layout, Offset);
    // A gap lasts to the end of its word, unless a 16-bit member ends it.
    unsigned Size = At % 4 || findScalar(Layout, Offset + 2) ? 2 : 4;
    if (!Found) {
      Values.emplace_back(Padding);
    } else if (Found->Offset == Offset && At + Found->Type.Size <= A.Size) {
      Size = Found->Type.Size;
      Values.push_back(print(Found->Type, Loaded.read(At, Size)));
    } else {
      Size = std::min(Width, A.Size - At);
      Values.push_back(print({"", Format::Hex, Size}, Loaded.read(At, Size)));
    }
    At += Size;
  }
  return Values;
}

static std::vector<std::string> printValues(const Access &A,
                                            const api::CBuffer *Layout) {
  if (Layout && !Layout->Members.empty())
    return printRow(A, *Layout);
  // Of a cbuffer without members, only the rest of the last row is known.
  uint64_t End = Layout ? Layout->Size.Value : A.Data ? A.Data->size() : 0;
  std::vector<std::string> Values;
  uint64_t Offset = A.Offset;
  for (auto [L, Value] : A.Values) {
    bool IsPadding = A.Seen.Kind == dxil::ResourceKind::CBuffer &&
                     Offset >= End && Offset < alignTo(End, 16);
    Values.push_back(IsPadding ? Padding.str() : printUndeclared(A, L, Value));
    Offset += L.size();
  }
  return Values;
}

std::vector<api::Access> dxstep::exec::describeAccesses(
    ArrayRef<Access> Accesses, const ResourceTypes &Types,
    function_ref<api::Place(const Instruction *)> PlaceOf) {
  static constexpr api::AccessAction Actions[] = {
      api::AccessAction::Load, api::AccessAction::Store,
      api::AccessAction::Atomic, api::AccessAction::Counter};
  static constexpr api::AccessReach Reaches[] = {api::AccessReach::InBounds,
                                                 api::AccessReach::OutOfBounds,
                                                 api::AccessReach::Unmapped};
  std::vector<api::Access> All;
  const Access *Previous = nullptr;
  for (const Access &A : Accesses) {
    const Access *Before = std::exchange(Previous, &A);
    const api::Binding *Binding = findBinding(A, Types.Bindings);
    const api::CBuffer *Layout = nullptr;
    for (const api::CBuffer &Each : Types.CBuffers)
      if (Binding && Each.Name == Binding->Name &&
          (Binding->Class == api::ResourceClass::CBuffer ||
           Binding->Kind == "TBuffer"))
        Layout = &Each;
    std::vector<std::string> Values = printValues(A, Layout);

    // The inputs need not fill the padding at the end of a row.
    if (Before && Before->Source == A.Source && Before->At == A.At &&
        Before->Offset + Before->Size == A.Offset && A.Offset % 16 != 0 &&
        all_of(Values, [](StringRef Text) { return Text == Padding; })) {
      append_range(All.back().Values, Values);
      All.back().Size = All.back().Size + A.Size;
      continue;
    }
    api::Access Out{PlaceOf(A.Source)};
    Out.Action = Actions[to_underlying(A.What)];
    Out.Reach = Reaches[to_underlying(A.Found)];
    Out.Resource = A.Name;
    if (A.At)
      Out.Register = A.At->str();
    if (Layout)
      Out.CBuffer = Layout->Name;
    if (A.Offset < OutOfRange)
      Out.Offset = A.Offset;
    if (A.Data && A.Seen.isTexture() && A.Found != Reach::OutOfBounds)
      copy(texelAt(*A.Data, A.Seen.Kind, A.Offset),
           Out.Texel.emplace().begin());
    Out.Moment = api::nonZero(A.Moment);
    Out.Size = A.Size;
    Out.Values = std::move(Values);
    All.push_back(std::move(Out));
  }
  return All;
}
