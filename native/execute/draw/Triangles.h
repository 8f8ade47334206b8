// Clips a triangle, and tells which points of the screen it covers.

#ifndef DXSTEP_EXECUTE_DRAW_TRIANGLES_H
#define DXSTEP_EXECUTE_DRAW_TRIANGLES_H

#include "execute/inputs/Images.h"
#include "llvm/ADT/SmallVector.h"

namespace dxstep::exec {

/// Direct3D snaps a vertex to this fraction of a pixel.
inline constexpr int64_t Subpixels = 256;

struct ClipVertex {
  Vector4 Position;
  /// The share of each vertex of the triangle before it was clipped.
  Vector3 Shares;
};

/// What is left in the view volume, and where each of \p Distances, which has
/// its value at the three vertices, is not negative.
llvm::SmallVector<ClipVertex, 8> clip(const std::array<Vector4, 3> &Positions,
                                      llvm::ArrayRef<Vector3> Distances);

struct SurfacePoint {
  /// As in ClipVertex, with the correction for perspective.
  Vector3 Shares;
  double Z, W;
};

/// Its coordinates are in subpixels from the top left corner of the target.
class ScreenTriangle {
public:
  std::array<int64_t, 3> X, Y;
  bool Clockwise;

  ScreenTriangle(std::array<ClipVertex, 3> Corners, uint32_t Width,
                 uint32_t Height);
  bool isEmpty() const { return Area == 0; }

  /// A point on an edge belongs to it if that is a top or a left edge.
  bool covers(int64_t AtX, int64_t AtY) const {
    return edge(0, AtX, AtY) >= Least[0] && edge(1, AtX, AtY) >= Least[1] &&
           edge(2, AtX, AtY) >= Least[2];
  }
  SurfacePoint at(int64_t AtX, int64_t AtY) const;

private:
  /// Twice the area between the point and the edge that faces a corner.
  int64_t edge(unsigned Corner, int64_t AtX, int64_t AtY) const {
    return PerX[Corner] * AtX + PerY[Corner] * AtY + Base[Corner];
  }

  std::array<ClipVertex, 3> Corners;
  std::array<int64_t, 3> PerX, PerY, Base, Least;
  Vector3 InverseW, Z;
  int64_t Area;
};

} // namespace dxstep::exec

#endif
