// Between the vertex and the pixel stage, each element in turn takes the first
// place that it fits, so two signatures that begin alike are packed alike:
//
//   float2 a : A;  float3 b : B;  float c : C;   // 0.xy, 1.xyz, 0.z

#include "extensions/signatures/Packing.h"
#include <array>

using namespace llvm;

namespace dxstep {

namespace {

struct Occupant {
  const SignatureElement *Element = nullptr;
  Role As = Role::Plain;
  /// Whether the element goes on in the row above, and in the row below.
  bool Above = false, Below = false;
};

class RegisterFile {
public:
  explicit RegisterFile(unsigned Count) : Rows(Count) {}

  bool place(SignatureElement &E, Role As) {
    const unsigned First =
        As == Role::Factor && E.rows() > 1 ? RegisterWidth - 1 : 0;
    for (unsigned Row = 0; Row + E.rows() <= Rows.size(); ++Row)
      for (unsigned Column = First; Column + E.Columns <= RegisterWidth;
           ++Column)
        if (placeAt(E, As, Row, Column))
          return true;
    return false;
  }

  bool placeAt(SignatureElement &E, Role As, unsigned Row, unsigned Column) {
    if (Row + E.rows() > Rows.size())
      return false;
    auto Taken = MutableArrayRef(Rows).slice(Row, E.rows());
    auto In = [&](size_t I) {
      return Occupant{&E, As, I > 0, I + 1 < E.rows()};
    };
    for (const auto &[I, R] : enumerate(Taken))
      if (!fits(R, In(I), Column))
        return false;
    for (auto [I, R] : enumerate(Taken))
      std::fill_n(&R[Column], E.Columns, In(I));
    E.StartRow = static_cast<int>(Row);
    E.StartColumn = static_cast<int>(Column);
    return true;
  }

private:
  using Register = std::array<Occupant, RegisterWidth>;

  static bool is16Bit(const SignatureElement &E) {
    using enum dxil::ElementType;
    return is_contained({F16, I16, U16}, E.Type);
  }

  /// An array may be indexed, which a system value's register may not. Beside
  /// tessellation factors, it must keep within their rows.
  static bool barsArray(Occupant Value, Occupant Array) {
    if (Value.As == Role::Factor)
      return (Array.Above && !Value.Above) || (Array.Below && !Value.Below);
    return Array.Element->rows() > 1 &&
           (Value.As == Role::System || Value.As == Role::Generated);
  }

  static bool fits(const Register &R, Occupant New, unsigned Column) {
    for (const auto &[At, Old] : enumerate(R)) {
      if (!Old.Element)
        continue;
      bool InOrder =
          At < Column ? Old.As <= New.As
                      : At >= Column + New.Element->Columns && Old.As >= New.As;
      if (!InOrder || barsArray(Old, New) || barsArray(New, Old) ||
          Old.Element->Interpolation != New.Element->Interpolation ||
          is16Bit(*Old.Element) != is16Bit(*New.Element))
        return false;
    }
    return true;
  }

  std::vector<Register> Rows;
};

/// Clip and cull distances are packed into two rows of their own, each of
/// which claims a whole register when it is first needed.
class Distances {
public:
  bool place(SignatureElement &E, RegisterFile &All) {
    if (!Own.place(E, Role::Distance))
      return false;
    unsigned Needed = E.StartRow + E.rows();
    if (Needed > Claimed.size() && !claim(Needed - Claimed.size(), E, All))
      return false;
    if (E.rows() > 1 && Claimed[1] != Claimed[0] + 1)
      return false;
    E.StartRow = Claimed[E.StartRow];
    return true;
  }

private:
  bool claim(unsigned Count, const SignatureElement &For, RegisterFile &All) {
    SignatureElement &Whole = Claims[Claimed.size()] = For;
    Whole.Columns = RegisterWidth;
    Whole.Indices.resize(Count);
    if (!All.place(Whole, Role::Distance))
      return false;
    for (int Row : seq(static_cast<int>(Count)))
      Claimed.push_back(Whole.StartRow + Row);
    return true;
  }

  static constexpr unsigned MaxRows = 2;
  RegisterFile Own{MaxRows};
  std::array<SignatureElement, MaxRows> Claims;
  SmallVector<int, MaxRows> Claimed;
};

} // namespace

static const SignatureElement *packStream(Signature &Elements, Place Where,
                                          unsigned Stream) {
  constexpr unsigned RenderTargets = 8;
  RegisterFile All(Where == Place::PixelOut ? RenderTargets
                                            : SignatureRegisters);
  Distances ClipAndCull;
  unsigned NextRow = 0;
  auto PlaceOne = [&](SignatureElement &E) {
    Role As = roleOf(E, Where);
    if (As == Role::Loose || As == Role::Shadow)
      return true;
    if (As == Role::Target)
      return All.placeAt(E, As, std::min(E.Indices[0], RenderTargets), 0);
    // The input assembler fills whole registers.
    if (Where == Place::VertexIn)
      return All.placeAt(E, As, std::exchange(NextRow, NextRow + E.rows()), 0);
    return As == Role::Distance ? ClipAndCull.place(E, All) : All.place(E, As);
  };
  for (SignatureElement &E : Elements)
    if (E.Stream == Stream && !PlaceOne(E))
      return &E;
  return nullptr;
}

const SignatureElement *packSignature(Signature &Elements, Place Where) {
  for (unsigned Stream : seq(MaxStreams))
    if (const SignatureElement *Left = packStream(Elements, Where, Stream))
      return Left;
  return nullptr;
}

} // namespace dxstep
