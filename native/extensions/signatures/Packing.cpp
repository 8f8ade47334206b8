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
};

class Registers {
public:
  explicit Registers(unsigned Count) : Rows(Count) {}

  bool place(SignatureElement &E, Role As) {
    for (unsigned Row = 0; Row + E.rows() <= Rows.size(); ++Row)
      for (unsigned Column = 0; Column + E.Columns <= RegisterWidth; ++Column)
        if (placeAt(E, As, Row, Column))
          return true;
    return false;
  }

  bool placeAt(SignatureElement &E, Role As, unsigned Row, unsigned Column) {
    if (Row + E.rows() > Rows.size())
      return false;
    auto Taken = MutableArrayRef(Rows).slice(Row, E.rows());
    for (const Register &R : Taken)
      if (!fits(R, {&E, As}, Column))
        return false;
    for (Register &R : Taken)
      std::fill_n(&R[Column], E.Columns, Occupant{&E, As});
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

  /// An array may be indexed, which a system value's register may not.
  static bool barsArray(Occupant Value, Occupant Array) {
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
  bool place(SignatureElement &E, Registers &All) {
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
  bool claim(unsigned Count, const SignatureElement &For, Registers &All) {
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
  Registers Own{MaxRows};
  std::array<SignatureElement, MaxRows> Claims;
  SmallVector<int, MaxRows> Claimed;
};

} // namespace

const SignatureElement *packSignature(Signature &Elements, Place Where) {
  constexpr unsigned RenderTargets = 8;
  Registers All(Where == Place::PixelOut ? RenderTargets : SignatureRegisters);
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
    if (!PlaceOne(E))
      return &E;
  return nullptr;
}

} // namespace dxstep
