// The view and the projection, and their inverses.

#include "execute/draw/Camera.h"

using namespace llvm;

namespace dxstep::exec {

Vector3 normalized(const Vector3 &V) {
  const double Length = std::hypot(V[0], V[1], V[2]);
  return {V[0] / Length, V[1] / Length, V[2] / Length};
}

Vector3 cross(const Vector3 &A, const Vector3 &B) {
  return {A[1] * B[2] - A[2] * B[1], A[2] * B[0] - A[0] * B[2],
          A[0] * B[1] - A[1] * B[0]};
}

Vector4 apply(const Matrix &M, const Vector4 &V) {
  Vector4 Result{};
  for (unsigned Row = 0; Row < 4; ++Row)
    for (unsigned Column = 0; Column < 4; ++Column)
      Result[Row] += M[Row][Column] * V[Column];
  return Result;
}

static Matrix view(bool Inverse) {
  const Vector3 Ahead = normalized({-Eye[0], -Eye[1], -Eye[2]});
  const Vector3 Right = normalized(cross({0, 1, 0}, Ahead));
  const Vector3 Basis[] = {Right, cross(Ahead, Right), Ahead};
  Matrix M{};
  M[3][3] = 1;
  for (unsigned Row = 0; Row < 3; ++Row)
    for (unsigned Column = 0; Column < 3; ++Column) {
      M[Row][Column] = Inverse ? Basis[Column][Row] : Basis[Row][Column];
      M[Row][3] =
          Inverse ? Eye[Row] : M[Row][3] - Basis[Row][Column] * Eye[Column];
    }
  return M;
}

static Matrix projection(double Aspect, bool Inverse) {
  const double Y = 1 / std::tan(numbers::pi / 8), X = Y / Aspect;
  const double Z = FarPlane / (FarPlane - NearPlane), Shift = -Z * NearPlane;
  if (Inverse)
    return {{{1 / X, 0, 0, 0},
             {0, 1 / Y, 0, 0},
             {0, 0, 0, 1},
             {0, 0, 1 / Shift, -Z / Shift}}};
  return {{{X, 0, 0, 0}, {0, Y, 0, 0}, {0, 0, Z, Shift}, {0, 0, 1, 0}}};
}

Matrix transform(Space From, Space To, double Aspect) {
  auto Enters = [&](Space S) {
    return std::min(From, To) < S && S <= std::max(From, To);
  };
  const bool Back = To < From;
  SmallVector<Matrix, 2> Steps;
  if (Enters(Space::View))
    Steps.push_back(view(Back));
  if (Enters(Space::Clip))
    Steps.insert(Back ? Steps.begin() : Steps.end(), projection(Aspect, Back));
  Matrix Whole{};
  for (unsigned Column = 0; Column < 4; ++Column) {
    Vector4 Unit{};
    Unit[Column] = 1;
    for (const Matrix &Step : Steps)
      Unit = exec::apply(Step, Unit);
    for (unsigned Row = 0; Row < 4; ++Row)
      Whole[Row][Column] = Unit[Row];
  }
  return Whole;
}

} // namespace dxstep::exec
