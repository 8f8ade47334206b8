// A texture's levels follow each other, each a row at a time. The layers of an
// array count as its depth. Sampling takes the nearest level, as the
// offload-test-suite's samplers do.

#include "execute/machine/Texture.h"

using namespace llvm;
using namespace dxstep::exec;
using dxil::ResourceKind;

Axes::Axes(ResourceKind Kind) {
  Layered = Kind == ResourceKind::Texture1DArray ||
            Kind == ResourceKind::Texture2DArray;
  if (Kind == ResourceKind::Texture3D)
    Spatial = 3;
  else if (is_contained({ResourceKind::Texture2D, ResourceKind::Texture2DArray,
                         ResourceKind::StructuredBuffer},
                        Kind))
    Spatial = 2;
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
  if (Level >= B->Texture.MipLevels)
    return {};
  Axes Has(O.Seen.Kind);
  Coordinates Size{B->Texture.Width, B->Texture.Height, B->Texture.Depth};
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Size[Axis] = Axis < Has.Spatial ? std::max(Size[Axis] >> Level, 1U) : 1;
  if (Has.Layered)
    Size[Has.Spatial] = std::max(B->Texture.Depth, 1U);
  return Size;
}

static uint64_t texelOffset(Machine &M, const Object &O, const Coordinates &At,
                            uint32_t Level) {
  if (is_contained({ResourceKind::TextureCube, ResourceKind::TextureCubeArray,
                    ResourceKind::Texture2DMS, ResourceKind::Texture2DMSArray},
                   O.Seen.Kind))
    M.stop(Ending::Unsupported,
           "the interpreter does not support cube and multisampled textures");
  else if (O.Bound.Data && O.Bound.Data->Texture.Width == 0)
    M.stop(Ending::Error,
           "the texture '" + O.Name + "' needs 'OutputProps' with its size");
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

double dxstep::exec::levelOfDetail(const Object &O, const Vector3 &DX,
                                   const Vector3 &DY) {
  Coordinates Size = dimensions(O, 0);
  auto Length = [&](const Vector3 &Step) {
    double Square = 0;
    for (unsigned Axis = 0; Axis < Axes(O.Seen.Kind).Spatial; ++Axis)
      Square += std::pow(Step[Axis] * Size[Axis], 2);
    return std::sqrt(Square);
  };
  return std::log2(std::fmax(Length(DX), Length(DY)));
}

double dxstep::exec::clampLevel(const Object &O, const Sampler &S,
                                double Level) {
  double Last = O.Bound.Data ? O.Bound.Data->Texture.MipLevels - 1.0 : 0;
  Level = std::fmin(std::fmax(Level, S.MinLOD), S.MaxLOD);
  return std::fmax(std::fmin(Level, Last), 0);
}

/// The texel that \p Index stands for; one out of range for the border.
static uint32_t address(double Index, uint32_t Size, AddressMode Mode) {
  double Period = Mode == AddressMode::Mirror ? 2.0 * Size : Size;
  if (Mode == AddressMode::Repeat || Mode == AddressMode::Mirror)
    Index -= std::floor(Index / Period) * Period;
  if (Mode == AddressMode::Mirror && Index >= Size)
    Index = Period - 1 - Index;
  if (Mode == AddressMode::MirrorOnce && Index < 0)
    Index = -1 - Index;
  if (Mode == AddressMode::Border && (Index < 0 || Index >= Size))
    return Size;
  return static_cast<uint32_t>(std::fmax(std::fmin(Index, Size - 1.0), 0));
}

/// Reads the texel at \p Corner of those around the position, or with the
/// nearest filter the one under it. Multiplies \p Weight by its share.
static Cell fetch(Machine &M, Thread &T, const Sampling &S, uint32_t Level,
                  Filter By, unsigned Corner, unsigned Channel,
                  double &Weight) {
  const Object &O = M.Mem.object(S.Texture);
  Axes Has(O.Seen.Kind);
  Coordinates Size = dimensions(O, Level), At{};
  for (unsigned Axis = 0; Axis < Has.Spatial; ++Axis) {
    double Exact = S.Position[Axis] * Size[Axis] + S.Offset[Axis] -
                   (By == Filter::Linear ? 0.5 : 0);
    double Lower = std::floor(Exact);
    bool Upper = Corner >> Axis & 1;
    if (By == Filter::Linear)
      Weight *= Upper ? Exact - Lower : 1 - (Exact - Lower);
    At[Axis] = address(Lower + Upper, Size[Axis], S.Filtering->Address);
  }
  if (Has.Layered)
    At[Has.Spatial] = address(std::rint(S.Position[Has.Spatial]),
                              Size[Has.Spatial], AddressMode::Clamp);
  Leaf L = S.Type;
  L.Offset = Channel * L.size();
  M.spend(4);
  Cell Value = M.Mem.load(T, elementPointer(M, S.Texture, At, Level), L);
  if (S.Reference) {
    double Texel = toDouble(Value.Bits, L.Width);
    unsigned Relation = *S.Reference < Texel    ? 1
                        : *S.Reference == Texel ? 2
                                                : 4;
    bool Passes = to_underlying(S.Filtering->Compare) & Relation;
    Value.Bits = fromDouble(Passes, L.Width);
  }
  return Value;
}

Cell dxstep::exec::sample(Machine &M, Thread &T, const Sampling &S,
                          double Level, unsigned Channel) {
  const Object &O = M.Mem.object(S.Texture);
  const Sampler &With = *S.Filtering;
  Filter By = std::fmin(std::fmax(Level, With.MinLOD), With.MaxLOD) > 0
                  ? With.Min
                  : With.Mag;
  auto Nearest = static_cast<uint32_t>(clampLevel(O, With, Level) + 0.5);
  double Sum = 0;
  uint8_t Marks = 0;
  unsigned Corners = By == Filter::Linear ? 1U << Axes(O.Seen.Kind).Spatial : 1;
  for (unsigned Corner = 0; Corner < Corners; ++Corner) {
    double Weight = 1;
    Cell Texel = fetch(M, T, S, Nearest, By, Corner, Channel, Weight);
    if (Corners == 1)
      return Texel;
    if (Weight == 0)
      continue;
    Sum += Weight * toDouble(Texel.Bits, S.Type.Width);
    Marks |= Texel.Marks;
  }
  return {fromDouble(Sum, S.Type.Width), Marks};
}

Cell dxstep::exec::gather(Machine &M, Thread &T, const Sampling &S,
                          unsigned Corner, unsigned Channel) {
  // Anticlockwise from the lower left.
  static constexpr unsigned Corners[] = {2, 3, 1, 0};
  double Weight = 1;
  return fetch(M, T, S, 0, Filter::Linear, Corners[Corner], Channel, Weight);
}
