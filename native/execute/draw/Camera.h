// The camera that looks at the made-up meshes. It is left-handed, as is usual
// with Direct3D.

#ifndef DXSTEP_EXECUTE_DRAW_CAMERA_H
#define DXSTEP_EXECUTE_DRAW_CAMERA_H

#include "execute/inputs/Images.h"

namespace dxstep::exec {

/// Its rows. It multiplies a column on its right.
using Matrix = std::array<Vector4, 4>;

enum class Space : uint8_t { Object, World, View, Clip };

inline constexpr Vector3 Eye{1.7, 1.4, -2.9};
inline constexpr double NearPlane = 0.1, FarPlane = 100;

/// Either way between two spaces. An object's space is the world's.
Matrix transform(Space From, Space To, double Aspect);
Vector4 apply(const Matrix &M, const Vector4 &V);
Vector3 normalized(const Vector3 &V);
Vector3 cross(const Vector3 &A, const Vector3 &B);

} // namespace dxstep::exec

#endif
