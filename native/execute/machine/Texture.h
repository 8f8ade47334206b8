// Where the elements of a resource are, and how a sampler filters a texture.

#ifndef DXSTEP_EXECUTE_MACHINE_TEXTURE_H
#define DXSTEP_EXECUTE_MACHINE_TEXTURE_H

#include "execute/machine/Machine.h"

namespace dxstep::exec {

using Coordinates = std::array<uint32_t, 3>;

/// How many coordinates a resource takes; a layer's is the last.
struct Axes {
  unsigned Spatial = 1;
  bool Layered = false;

  explicit Axes(llvm::dxil::ResourceKind Kind);
  unsigned count() const { return Spatial + Layered; }
};

bool isTexture(const Object &O);

/// What GetDimensions gives: the size along each coordinate, or all 0 for a
/// level that is not there.
Coordinates dimensions(const Object &O, uint32_t Level);

/// A pointer to a texel, to an element and an offset in a structured buffer, or
/// to a byte of another buffer.
uint64_t elementPointer(Machine &M, uint64_t Handle, const Coordinates &At,
                        uint32_t Level);

using Vector3 = std::array<double, 3>;

struct Sampling {
  uint64_t Texture = 0;
  const Sampler *Filtering = nullptr;
  Vector3 Position{};
  std::array<int32_t, 3> Offset{};
  /// What each texel's first channel is compared with.
  std::optional<double> Reference;
  /// The type of a channel.
  Leaf Type;
};

/// The level at which a step along the gradients is one texel.
double levelOfDetail(const Object &O, const Vector3 &DX, const Vector3 &DY);
/// \p Level has had its bias added.
double clampLevel(const Object &O, const Sampler &S, double Level);
Cell sample(Machine &M, Thread &T, const Sampling &S, double Level,
            unsigned Channel);
/// One of the four texels that bilinear filtering would read.
Cell gather(Machine &M, Thread &T, const Sampling &S, unsigned Corner,
            unsigned Channel);

} // namespace dxstep::exec

#endif
