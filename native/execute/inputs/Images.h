// Fills a texture and its mip levels, with a pattern or with an image.

#ifndef DXSTEP_EXECUTE_INPUTS_IMAGES_H
#define DXSTEP_EXECUTE_INPUTS_IMAGES_H

#include "execute/inputs/Pipeline.h"

namespace dxstep::exec {

using Vector3 = std::array<double, 3>;
using Vector4 = std::array<double, 4>;

/// A point on a face of a cube, with S and T from -1 to 1. The faces are in the
/// order +X, -X, +Y, -Y, +Z, -Z.
struct CubePoint {
  unsigned Face = 0;
  double S = 0, T = 0;

  /// The face that \p Direction points at.
  static unsigned faceOf(const Vector3 &Direction);
  /// A vector along a face's S and T, and toward the face.
  static Vector3 turn(unsigned Face, const Vector3 &V);
  static CubePoint along(const Vector3 &Direction);
  Vector3 direction() const;
};

/// \p IsVolume says that the texture's depth shrinks with each level.
void paintPattern(Buffer &B, Pattern Shows, bool IsVolume);
/// Gives \p B the size of the image, whose pixels are four bytes each.
llvm::Error paintImage(Buffer &B, llvm::StringRef Pixels, uint32_t Width,
                       uint32_t Height, bool IsVolume);
/// Leaves a texture of that size all zeros.
llvm::Error resizeTexture(Buffer &B, uint32_t Width, uint32_t Height);

} // namespace dxstep::exec

#endif
