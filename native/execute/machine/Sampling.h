// How a sampler filters a texture.

#ifndef DXSTEP_EXECUTE_MACHINE_SAMPLING_H
#define DXSTEP_EXECUTE_MACHINE_SAMPLING_H

#include "execute/inputs/Images.h"
#include "execute/machine/Texture.h"

namespace dxstep::exec {

struct Sampling {
  Vector4 Position{};
  std::array<int32_t, 3> Offset{};
  /// What one channel of each texel is compared with.
  std::optional<double> Reference;
  unsigned Channel = 0;
};

/// Integers keep their bits, as whole numbers.
struct Texel {
  Vector4 Channels{};
  uint8_t Marks = 0;
};

/// What the lanes that use one texture with one sampler have in common.
class SampledTexture {
public:
  /// \p Type is that of a channel in the shader.
  SampledTexture(Machine &M, uint64_t Handle, const Sampler &With, Leaf Type);

  /// The level at which a step along the gradients is one texel.
  double levelOfDetail(const Vector4 &Position, const Vector3 &DX,
                       const Vector3 &DY) const;
  /// \p Level has had its bias added.
  double clampLevel(double Level) const;
  Texel sample(Thread &T, const Sampling &S, double Level) const;
  /// One channel of each of the four texels that bilinear filtering would read.
  Texel gather(Thread &T, const Sampling &S) const;
  /// The same texels, each whole and as its bits.
  std::array<Cell, 4> gatherRaw(Thread &T, const Sampling &S) const;

private:
  struct Mip {
    Coordinates Size;
    uint64_t FirstTexel;
  };
  /// The two texels around a position along each axis, and the upper's share.
  struct Footprint {
    std::array<std::array<int32_t, 2>, 3> Index{};
    Vector3 Share{};
    uint32_t Layer = 0;
  };

  Footprint locate(const Sampling &S, const Mip &Level, Filter By,
                   bool Snaps) const;
  /// Nothing for the border.
  std::optional<uint64_t> texelOf(const Footprint &Around, const Mip &Level,
                                  unsigned Corner) const;
  Texel fetch(Thread &T, const Sampling &S,
              std::optional<uint64_t> Index) const;
  void load(Thread &T, uint64_t Index, Texel &Into) const;

  Machine &M;
  uint64_t Handle;
  const Object &O;
  const Sampler &With;
  Leaf Type;
  Axes Has;
  llvm::SmallVector<Mip, 12> Levels;
  /// The texels that are plain floats, with no race to look for.
  uint64_t PlainTexels = 0;
};

} // namespace dxstep::exec

#endif
