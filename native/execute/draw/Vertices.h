// The first half of a draw: from the vertex buffer or the mesh, through the
// vertex shader.

#ifndef DXSTEP_EXECUTE_DRAW_VERTICES_H
#define DXSTEP_EXECUTE_DRAW_VERTICES_H

#include "execute/machine/Machine.h"

namespace dxstep::exec {

/// The vertices of all instances, in the order in which they are drawn.
struct Vertices {
  Ports Layout;
  uint32_t PerInstance = 0;
  uint32_t Count = 0;
  std::vector<Cell> Values{};

  const Cell *operator[](size_t Vertex) const {
    return Values.data() + Vertex * Layout.Size;
  }
};

/// Runs the vertex shader of \p M, and keeps its outputs in the Outcome too.
Vertices shadeVertices(Machine &M);

/// For a pixel shader that has no vertex shader: gives it the mesh's values.
Vertices passVertices(Machine &M, double Aspect);

} // namespace dxstep::exec

#endif
