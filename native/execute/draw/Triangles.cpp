// Clipping is done in doubles, and coverage in exact integers.

#include "execute/draw/Triangles.h"

using namespace llvm;

namespace dxstep::exec {

/// The sides are clipped only this many half screens from the centre, which
/// keeps the integers in range. The target's own bounds do the rest.
static constexpr double GuardBand = 64;
static constexpr double LeastW = 1e-30;

using Polygon = SmallVector<ClipVertex, 8>;

static void cut(Polygon &Shape,
                function_ref<double(const ClipVertex &)> Distance) {
  if (all_of(Shape, [&](const ClipVertex &V) { return Distance(V) >= 0; }))
    return;
  Polygon Left;
  for (size_t I = 0; I < Shape.size(); ++I) {
    const ClipVertex *In = &Shape[I], *Out = &Shape[(I + 1) % Shape.size()];
    const bool Stays = Distance(*In) >= 0;
    if (Stays)
      Left.push_back(*In);
    if (Stays == (Distance(*Out) >= 0))
      continue;
    // Always from the inside, so that two triangles cut their edge alike.
    if (!Stays)
      std::swap(In, Out);
    const double Part = Distance(*In) / (Distance(*In) - Distance(*Out));
    ClipVertex &New = Left.emplace_back(*In);
    for (auto [Value, Toward] : zip(New.Position, Out->Position))
      Value += Part * (Toward - Value);
    for (auto [Value, Toward] : zip(New.Shares, Out->Shares))
      Value += Part * (Toward - Value);
  }
  Shape = std::move(Left);
}

Polygon clip(const std::array<Vector4, 3> &Positions,
             ArrayRef<Vector3> Distances) {
  auto IsFinite = [](const auto &Values) {
    return all_of(Values, [](double Value) { return std::isfinite(Value); });
  };
  if (!all_of(Positions, IsFinite) || !all_of(Distances, IsFinite))
    return {};
  Polygon Shape{{Positions[0], {1, 0, 0}},
                {Positions[1], {0, 1, 0}},
                {Positions[2], {0, 0, 1}}};
  cut(Shape, [](const ClipVertex &V) { return V.Position[2]; });
  cut(Shape, [](const ClipVertex &V) { return V.Position[3] - V.Position[2]; });
  for (unsigned Axis : {0U, 1U})
    for (double Side : {-1.0, 1.0})
      cut(Shape, [&](const ClipVertex &V) {
        return GuardBand * V.Position[3] + Side * V.Position[Axis];
      });
  cut(Shape, [](const ClipVertex &V) { return V.Position[3] - LeastW; });
  for (const Vector3 &At : Distances)
    cut(Shape, [&](const ClipVertex &V) {
      return At[0] * V.Shares[0] + At[1] * V.Shares[1] + At[2] * V.Shares[2];
    });
  return Shape;
}

ScreenTriangle::ScreenTriangle(std::array<ClipVertex, 3> Given, uint32_t Width,
                               uint32_t Height)
    : Corners(Given) {
  auto Snap = [](double Place, uint32_t Size) {
    const double Kept = std::fmax(std::fmin(Place, GuardBand), -GuardBand);
    return static_cast<int64_t>(std::rint((Kept + 1) / 2 * Size * Subpixels));
  };
  for (unsigned I = 0; I < 3; ++I) {
    const Vector4 &At = Corners[I].Position;
    InverseW[I] = 1 / At[3];
    X[I] = Snap(At[0] / At[3], Width);
    Y[I] = Snap(-At[1] / At[3], Height);
    Z[I] = At[2] / At[3];
  }
  Area = (X[1] - X[0]) * (Y[2] - Y[0]) - (X[2] - X[0]) * (Y[1] - Y[0]);
  Clockwise = Area > 0;
  const int64_t Turn = Clockwise ? 1 : -1;
  Area *= Turn;
  for (unsigned I = 0; I < 3; ++I) {
    const unsigned From = (I + 1) % 3, To = (I + 2) % 3;
    PerX[I] = (Y[From] - Y[To]) * Turn;
    PerY[I] = (X[To] - X[From]) * Turn;
    Base[I] = -PerX[I] * X[From] - PerY[I] * Y[From];
    // The inside is to the right of a left edge, and below a top edge.
    Least[I] = PerX[I] > 0 || (PerX[I] == 0 && PerY[I] > 0) ? 0 : 1;
  }
}

SurfacePoint ScreenTriangle::at(int64_t AtX, int64_t AtY) const {
  Vector3 Flat{};
  double Sum = 0;
  for (unsigned I = 0; I < 3; ++I) {
    Flat[I] =
        static_cast<double>(edge(I, AtX, AtY)) / static_cast<double>(Area);
    Sum += Flat[I] * InverseW[I];
  }
  SurfacePoint Point{
      {}, Z[0] + Flat[1] * (Z[1] - Z[0]) + Flat[2] * (Z[2] - Z[0]), 1 / Sum};
  for (unsigned I = 0; I < 3; ++I)
    for (unsigned J = 0; J < 3; ++J)
      Point.Shares[J] += Flat[I] * InverseW[I] * Point.W * Corners[I].Shares[J];
  return Point;
}

} // namespace dxstep::exec
