// Where the elements of a resource are.

#ifndef DXSTEP_EXECUTE_MACHINE_TEXTURE_H
#define DXSTEP_EXECUTE_MACHINE_TEXTURE_H

#include "execute/machine/Machine.h"

namespace dxstep::exec {

using Coordinates = std::array<uint32_t, 3>;

/// How many coordinates a resource takes; a layer's is the last.
struct Axes {
  unsigned Spatial = 1;
  bool Layered = false;
  /// The layers are its faces.
  bool Cube = false;
  bool Multisampled = false;

  explicit Axes(llvm::dxil::ResourceKind Kind);
  unsigned count() const { return Spatial + Layered; }
};

bool isTexture(const Object &O);

/// The size along each coordinate, or all 0 for a level that is not there. The
/// samples of a multisampled texture count as its levels.
Coordinates dimensions(const Object &O, uint32_t Level);

/// Stops the run if the inputs give a texture no size.
void checkSize(Machine &M, const Object &O);

/// A pointer to a texel, to an element and an offset in a structured buffer, or
/// to a byte of another buffer.
uint64_t elementPointer(Machine &M, uint64_t Handle, const Coordinates &At,
                        uint32_t Level);

/// A texel's coordinates and its level or sample, from its offset in bytes.
std::array<uint32_t, 4> texelAt(const Buffer &B, llvm::dxil::ResourceKind Kind,
                                uint64_t Offset);

/// D3D's standard patterns, in sixteenths of a pixel from its centre.
std::array<int, 2> samplePosition(uint32_t Count, uint64_t Index);

} // namespace dxstep::exec

#endif
