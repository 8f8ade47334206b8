// A texture's levels follow each other, each a row at a time. The layers of an
// array, and the faces of a cube, count as its depth.

#include "execute/machine/Texture.h"

using namespace llvm;
using namespace dxstep::exec;
using dxil::ResourceKind;

Axes::Axes(ResourceKind Kind) {
  using enum ResourceKind;
  Cube = Kind == TextureCube || Kind == TextureCubeArray;
  Multisampled = Kind == Texture2DMS || Kind == Texture2DMSArray;
  Layered = Cube || Kind == Texture1DArray || Kind == Texture2DArray ||
            Kind == Texture2DMSArray;
  if (Kind == Texture3D)
    Spatial = 3;
  else if (Cube || Multisampled || Kind == Texture2D ||
           Kind == Texture2DArray || Kind == StructuredBuffer)
    Spatial = 2;
}

static Coordinates levelSize(const Extent &Whole, const Axes &Has,
                             uint32_t Level) {
  // In Clang's first IR, only the inputs tell that a texture has samples.
  const bool Multisampled = Whole.SampleCount > 1;
  if (Level >= (Multisampled ? Whole.SampleCount : Whole.MipLevels))
    return {};
  const Extent Own = Whole.level(Multisampled ? 0 : Level, !Has.Layered);
  Coordinates Size{Own.Width, Has.Spatial > 1 ? Own.Height : 1, 1};
  if (Has.Layered || Has.Spatial == 3)
    Size[Has.count() - 1] = Own.Depth;
  return Size;
}

bool dxstep::exec::isTexture(const Object &O) {
  return O.Seen.isTyped() && O.Seen.Kind != ResourceKind::TypedBuffer;
}

Coordinates dxstep::exec::dimensions(const Object &O, uint32_t Level) {
  const Buffer *B = O.Bound.Data;
  if (!B)
    return {};
  if (!isTexture(O))
    return {O.Size /
            (O.Seen.isTyped() ? B->texelSize() : std::max(O.Seen.Stride, 1U))};
  return levelSize(B->Texture, Axes(O.Seen.Kind), Level);
}

void dxstep::exec::checkSize(Machine &M, const Object &O) {
  if (O.Bound.Data && O.Bound.Data->Texture.Width == 0)
    M.stop(Ending::Error,
           "the texture '" + O.Name + "' needs 'OutputProps' with its size");
}

static uint64_t texelOffset(Machine &M, const Object &O, const Coordinates &At,
                            uint32_t Level) {
  checkSize(M, O);
  Coordinates Size = dimensions(O, Level);
  uint64_t Texel = 0;
  for (unsigned Axis = Axes(O.Seen.Kind).count(); Axis-- > 0;) {
    if (At[Axis] >= Size[Axis])
      return OutOfRange;
    Texel = Texel * Size[Axis] + At[Axis];
  }
  for (uint32_t Above = 0; Above < Level; ++Above)
    Texel += product_of(dimensions(O, Above), uint64_t{1});
  return Texel * TexelPitch;
}

uint64_t dxstep::exec::elementPointer(Machine &M, uint64_t Handle,
                                      const Coordinates &At, uint32_t Level) {
  const Object &O = M.Mem.object(Handle);
  uint64_t Offset = At[0];
  if (isTexture(O))
    Offset = texelOffset(M, O, At, Level);
  else if (O.Seen.isTyped())
    Offset *= TexelPitch;
  else if (O.Seen.Kind == ResourceKind::StructuredBuffer)
    Offset = Offset * O.Seen.Stride + At[1];
  return advance(Handle, std::min<uint64_t>(Offset, OutOfRange));
}

std::array<uint32_t, 4>
dxstep::exec::texelAt(const Buffer &B, ResourceKind Kind, uint64_t Offset) {
  uint64_t Texel = Offset / B.texelSize();
  for (uint32_t Level = 0;; ++Level) {
    const Coordinates Size = levelSize(B.Texture, Axes(Kind), Level);
    const uint64_t Count = product_of(Size, uint64_t{1});
    if (Count == 0)
      return {};
    if (const auto At = static_cast<uint32_t>(Texel); Texel < Count)
      return {At % Size[0], At / Size[0] % Size[1], At / Size[0] / Size[1],
              Level};
    Texel -= Count;
  }
}

std::array<int, 2> dxstep::exec::samplePosition(uint32_t Count,
                                                uint64_t Index) {
  // clang-format off
  static constexpr int8_t Patterns[][2] = {
      {0, 0},
      {4, 4}, {-4, -4},
      {-2, -6}, {6, -2}, {-6, 2}, {2, 6},
      {1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {-7, -1}, {3, 7}, {7, -7},
      {1, 1}, {-1, -3}, {-3, 2}, {4, -1}, {-5, -2}, {2, 5}, {5, 3}, {3, -5},
      {-2, 6}, {0, -7}, {-4, -6}, {-6, 4}, {-8, 0}, {7, -4}, {6, 7}, {-7, -8}};
  // clang-format on
  const int8_t *At = Patterns[Index < Count ? Count - 1 + Index : 0];
  return {At[0], At[1]};
}
