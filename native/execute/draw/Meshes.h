// The meshes that a draw can take in place of a vertex buffer.

#ifndef DXSTEP_EXECUTE_DRAW_MESHES_H
#define DXSTEP_EXECUTE_DRAW_MESHES_H

#include "execute/draw/Camera.h"
#include "execute/machine/Program.h"

namespace dxstep::exec {

struct MeshVertex {
  Vector3 Position, Normal, Tangent;
  double U, V;
};

/// A list of triangles, whose fronts are counter-clockwise.
std::vector<MeshVertex> makeMesh(Mesh Model);

/// What suits an input, by its semantic and its type.
enum class MeshField : uint8_t {
  Position,
  Normal,
  Tangent,
  Bitangent,
  Ray,
  Color,
  Coordinates,
  /// A row of the identity, which also serves as the weights of bones.
  Unit,
  Zero
};
MeshField fieldFor(const Ports::Row &Input);
Vector4 readField(const MeshVertex &Of, MeshField Field, unsigned Row);

} // namespace dxstep::exec

#endif
