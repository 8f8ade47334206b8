// Each mesh is made of grids over U, to the right, and V, downward.

#include "execute/draw/Meshes.h"

using namespace llvm;

namespace dxstep::exec {

static void addGrid(std::vector<MeshVertex> &Out, unsigned Columns,
                    unsigned Rows,
                    function_ref<MeshVertex(double, double)> At) {
  static constexpr double Corners[][2] = {{0, 0}, {0, 1}, {1, 1},
                                          {0, 0}, {1, 1}, {1, 0}};
  for (unsigned Row = 0; Row < Rows; ++Row)
    for (unsigned Column = 0; Column < Columns; ++Column)
      for (const double *Corner : Corners)
        Out.push_back(
            At((Column + Corner[0]) / Columns, (Row + Corner[1]) / Rows));
}

static Vector3 scaled(const Vector3 &V, double By) {
  return {V[0] * By, V[1] * By, V[2] * By};
}

static MeshVertex onCube(unsigned Face, double U, double V) {
  // A cube map's faces are as seen from inside.
  auto Point = [&](double S, double T) {
    return CubePoint{Face, -S, T}.direction();
  };
  const Vector3 Normal = Point(0, 0), Edge = Point(1, 0);
  return {scaled(Point(2 * U - 1, 2 * V - 1), 0.75),
          Normal,
          {Edge[0] - Normal[0], Edge[1] - Normal[1], Edge[2] - Normal[2]},
          U,
          V};
}

static MeshVertex onSphere(double U, double V) {
  // The seam and the poles must close exactly.
  const double Around = U < 1 ? 2 * numbers::pi * U : 0, Down = numbers::pi * V;
  const double Ring = V < 1 ? std::sin(Down) : 0;
  const Vector3 Normal{-std::sin(Around) * Ring, std::cos(Down),
                       std::cos(Around) * Ring};
  return {scaled(Normal, 1.2),
          Normal,
          {-std::cos(Around), 0, -std::sin(Around)},
          U,
          V};
}

std::vector<MeshVertex> makeMesh(Mesh Model) {
  std::vector<MeshVertex> Out;
  if (Model == Mesh::Sphere)
    addGrid(Out, 32, 16, onSphere);
  else if (Model == Mesh::Cube)
    for (unsigned Face = 0; Face < 6; ++Face)
      addGrid(Out, 1, 1,
              [&](double U, double V) { return onCube(Face, U, V); });
  else
    addGrid(Out, 1, 1, [&](double U, double V) {
      // The screen's normals lean outward, so that lighting shows.
      const double X = 2 * U - 1, Y = 1 - 2 * V, Lean = Model == Mesh::Screen;
      return MeshVertex{
          {X, Y, 0}, normalized({X * Lean, Y * Lean, -1}), {1, 0, 0}, U, V};
    });
  return Out;
}

MeshField fieldFor(const Ports::Row &Input) {
  using enum MeshField;
  static constexpr std::pair<StringLiteral, MeshField> Words[] = {
      {"binormal", Bitangent},
      {"bitangent", Bitangent},
      {"normal", Normal},
      {"tangent", Tangent},
      {"pos", Position},
      {"col", Color},
      {"weight", Unit},
      {"view", Ray},
      {"dir", Ray},
      {"ray", Ray}};
  const SignatureElement &E = Input.Of;
  if (!Input.isFloat())
    return Zero;
  if (E.rows() > 1 && E.Columns > 2)
    return Unit;
  for (auto [Word, Field] : Words)
    if (StringRef(E.Name).contains_insensitive(Word))
      return Field;
  return E.Columns == 3 ? Normal : Coordinates;
}

Vector4 readField(const MeshVertex &Of, MeshField Field, unsigned Row) {
  auto With = [](const Vector3 &V, double W) {
    return Vector4{V[0], V[1], V[2], W};
  };
  const Vector3 &At = Of.Position;
  Vector4 Value{};
  switch (Field) {
  case MeshField::Position:
    return With(At, 1);
  case MeshField::Normal:
    return With(Of.Normal, 0);
  case MeshField::Tangent:
    return With(Of.Tangent, 1);
  case MeshField::Bitangent:
    return With(cross(Of.Normal, Of.Tangent), 0);
  case MeshField::Ray:
    return With(normalized({Eye[0] - At[0], Eye[1] - At[1], Eye[2] - At[2]}),
                0);
  case MeshField::Color:
    return {0.2 + 0.8 * Of.U, 0.2 + 0.8 * Of.V, 1 - 0.8 * Of.U, 1};
  case MeshField::Coordinates:
    return {Of.U, Of.V, 0, 1};
  case MeshField::Unit:
    Value[Row % 4] = 1;
    return Value;
  case MeshField::Zero:
    break;
  }
  return Value;
}

} // namespace dxstep::exec
