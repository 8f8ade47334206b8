// Links the two shaders by their semantics, and interpolates.

#include "execute/draw/Varyings.h"
#include "execute/machine/Texture.h"

using namespace llvm;

namespace dxstep::exec {

Varyings::Varyings(Machine &M, const Ports &Inputs, const Ports &Written)
    : M(M), Links(Inputs.Size),
      Position(Written.find("SV_Position").value_or(0)) {
  using enum InterpolationMode;
  for (const Ports::Row &Input : Inputs.rows()) {
    const InterpolationMode Mode = Input.Of.Interpolation;
    Link L{.Kind = Input.Of.Kind,
           .From = Written.find(Input.Of.Name, Input.Index),
           .Flat = Mode == Constant || !Input.isFloat(),
           .Perspective =
               !is_contained({LinearNoperspective, LinearNoperspectiveCentroid,
                              LinearNoperspectiveSample},
                             Mode)};
    if (Mode == LinearCentroid || Mode == LinearNoperspectiveCentroid)
      L.At = Where::Centroid;
    if (Mode == LinearSample || Mode == LinearNoperspectiveSample)
      L.At = Where::Sample;
    PerSample |= L.At == Where::Sample || L.Kind == SemanticKind::SampleIndex;
    if (!L.From && L.Kind == SemanticKind::Arbitrary && Input.Of.Used)
      M.note(Concern::Unbound, "The pixel shader reads " + Input.name() +
                                   ", which the vertex shader does not write.");
    for (; L.Column < Input.Of.Columns; ++L.Column) {
      Links[Input.Port + L.Column] = L;
      if (L.From)
        ++*L.From;
    }
  }
}

Varyings::Spot Varyings::spot(const Fragment &F,
                              std::array<int, 2> Offset) const {
  const int64_t X = F.X * Subpixels + (8 + Offset[0]) * (Subpixels / 16);
  const int64_t Y = F.Y * Subpixels + (8 + Offset[1]) * (Subpixels / 16);
  const double Scale = static_cast<double>(M.Asked.Coarse) / Subpixels;
  return {Piece->at(X, Y), static_cast<double>(X) * Scale,
          static_cast<double>(Y) * Scale};
}

SurfacePoint Varyings::atSample(uint32_t X, uint32_t Y, unsigned Sample) const {
  return spot({.X = X, .Y = Y}, samplePosition(M.SampleCount, Sample)).Point;
}

/// The centroid is the first covered sample, unless all or none are covered.
std::array<int, 2> Varyings::offset(const Fragment &F, Where At) const {
  if (At == Where::Sample)
    return samplePosition(M.SampleCount, F.Sample.value_or(0));
  if (At == Where::Center || !F.Coverage ||
      F.Coverage == lowBits(M.SampleCount))
    return {0, 0};
  return samplePosition(M.SampleCount, countr_zero(F.Coverage));
}

Cell Varyings::read(const Link &L, const Fragment &F, const Spot &S) const {
  Vector3 Shares = S.Point.Shares;
  if (!L.Perspective)
    for (unsigned I = 0; I < 3; ++I)
      Shares[I] *= toDouble(Corners[I][Position + 3].Bits, 32) / S.Point.W;
  switch (L.Kind) {
  case SemanticKind::Position:
    return floatCell(Vector4{S.X, S.Y, S.Point.Z, S.Point.W}[L.Column]);
  case SemanticKind::PrimitiveID:
    return Number;
  case SemanticKind::IsFrontFace:
    return IsFront;
  case SemanticKind::SampleIndex:
    return F.Sample.value_or(0);
  case SemanticKind::Barycentrics:
    return floatCell(Shares[L.Column % 3]);
  default:
    break;
  }
  if (!L.From)
    return Cell(0, L.Kind == SemanticKind::Arbitrary ? Undefined : 0);
  const Cell A = Corners[0][*L.From], B = Corners[1][*L.From],
             C = Corners[2][*L.From];
  if (L.Flat)
    return A;
  const double First = toDouble(A.Bits, 32);
  return floatCell(First + Shares[1] * (toDouble(B.Bits, 32) - First) +
                       Shares[2] * (toDouble(C.Bits, 32) - First),
                   A.Marks | B.Marks | C.Marks);
}

void Varyings::fill(Wave &W, Slot First) const {
  for (unsigned Lane = 0; Lane < Lanes.size() && !Links.empty(); ++Lane) {
    const Fragment &F = Lanes[Lane];
    const Spot Center = spot(F, {0, 0});
    for (unsigned Port = 0; Port < Links.size(); ++Port) {
      const Link &L = Links[Port];
      if (L.Kind == SemanticKind::Invalid)
        continue;
      W[First + Port][Lane] = L.At == Where::Center || M.SampleCount == 1
                                  ? read(L, F, Center)
                                  : read(L, F, spot(F, offset(F, L.At)));
    }
  }
}

Cell Varyings::evaluate(unsigned Lane, unsigned Port,
                        std::optional<std::array<int, 2>> Offset) const {
  const Fragment &F = Lanes[Lane];
  return read(Links[Port], F,
              spot(F, Offset ? *Offset : offset(F, Where::Centroid)));
}

Cell Varyings::atVertex(unsigned Port, unsigned Vertex) const {
  const std::optional<unsigned> From = Links[Port].From;
  return From ? Corners[Vertex][*From] : Cell(0, Undefined);
}

} // namespace dxstep::exec
