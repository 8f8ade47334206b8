// The second half of a draw: from shaded vertices to the targets.

#ifndef DXSTEP_EXECUTE_DRAW_RASTERIZER_H
#define DXSTEP_EXECUTE_DRAW_RASTERIZER_H

#include "execute/draw/Targets.h"
#include "execute/draw/Vertices.h"

namespace dxstep::exec {

/// If \p M is the vertex shader's, the targets show one of its outputs.
/// \p Follows is what an earlier run found at the watched pixel.
void rasterize(Machine &M, const Vertices &Shaded, Targets &Onto,
               const std::optional<Hit> &Follows);

} // namespace dxstep::exec

#endif
