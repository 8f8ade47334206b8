// Nearest, bilinear and trilinear filtering, computed in doubles. The faces of
// a cube are filtered across their edges.

#include "execute/machine/Sampling.h"

using namespace llvm;

namespace dxstep::exec {

/// Anticlockwise from the lower left.
static constexpr unsigned GatherOrder[] = {2, 3, 1, 0};

SampledTexture::SampledTexture(Machine &M, uint64_t Handle, const Sampler &With,
                               Leaf Type)
    : M(M), Handle(Handle), O(M.Mem.object(Handle)), With(With), Type(Type),
      Has(O.Seen.Kind) {
  checkSize(M, O);
  const Buffer *B = O.Bound.Data;
  uint64_t First = 0;
  for (uint32_t Level = 0; B && isTexture(O) && Level < B->Texture.MipLevels;
       ++Level) {
    const Coordinates Size = dimensions(O, Level);
    if (Size[0] == 0)
      break;
    Levels.push_back({Size, First});
    First += product_of(Size, uint64_t{1});
  }
  if (Levels.empty())
    Levels.push_back({{1, 1, 1}, 0});
  else if (!O.Races && Type.Kind == Leaf::Float && Type.Width == 32 &&
           B->Type.Kind == Format::Float && B->Type.Size == 4 &&
           B->Channels <= 4)
    PlainTexels = O.Size / B->texelSize();
}

double SampledTexture::levelOfDetail(const Vector4 &Position, const Vector3 &DX,
                                     const Vector3 &DY) const {
  double Longest = 0;
  for (Vector3 Step : {DX, DY}) {
    if (Has.Cube) {
      const Vector3 Direction{Position[0], Position[1], Position[2]};
      const unsigned Face = CubePoint::faceOf(Direction);
      const Vector3 At = CubePoint::turn(Face, Direction);
      const Vector3 By = CubePoint::turn(Face, Step);
      for (unsigned Axis = 0; Axis < 2; ++Axis)
        Step[Axis] =
            (By[Axis] * At[2] - At[Axis] * By[2]) / (2 * At[2] * At[2]);
    }
    double Square = 0;
    for (unsigned Axis = 0; Axis < Has.Spatial; ++Axis) {
      const double Texels = Step[Axis] * Levels.front().Size[Axis];
      Square += Texels * Texels;
    }
    Longest = std::max(Longest, Square);
  }
  return std::log2(Longest) / 2;
}

/// Gives \p Low for NaN.
static double limit(double Value, double Low, double High) {
  return std::min(Value > Low ? Value : Low, High);
}

double SampledTexture::clampLevel(double Level) const {
  return limit(limit(Level, With.MinLOD, With.MaxLOD), 0, Levels.size() - 1.0);
}

/// The texel that \p Index stands for; -1 for the border.
static int32_t address(double Index, uint32_t Size, AddressMode Mode) {
  if (Index >= 0 && Index < Size)
    return static_cast<int32_t>(Index);
  if (Mode == AddressMode::Border)
    return -1;
  const double Period = Mode == AddressMode::Mirror ? 2.0 * Size : Size;
  if (Mode == AddressMode::Repeat || Mode == AddressMode::Mirror)
    Index -= std::floor(Index / Period) * Period;
  if (Mode == AddressMode::Mirror && Index >= Size)
    Index = Period - 1 - Index;
  if (Mode == AddressMode::MirrorOnce && Index < 0)
    Index = -1 - Index;
  return static_cast<int32_t>(limit(Index, 0, Size - 1.0));
}

/// A device keeps 8 bits of a texel's fraction. With \p Snaps they decide which
/// texels are chosen, as a gather at a texel's centre needs.
SampledTexture::Footprint SampledTexture::locate(const Sampling &S,
                                                 const Mip &Level, Filter By,
                                                 bool Snaps) const {
  Footprint Around;
  Vector4 Position = S.Position;
  if (Has.Cube) {
    const CubePoint On =
        CubePoint::along({Position[0], Position[1], Position[2]});
    Around.Layer = On.Face + 6 * address(std::rint(Position[3]),
                                         std::max(Level.Size[2] / 6, 1U),
                                         AddressMode::Clamp);
    Position = {(On.S + 1) / 2, (On.T + 1) / 2};
  } else if (Has.Layered) {
    Around.Layer = address(std::rint(Position[Has.Spatial]),
                           Level.Size[Has.Spatial], AddressMode::Clamp);
  }
  for (unsigned Axis = 0; Axis < Has.Spatial; ++Axis) {
    const uint32_t Size = Level.Size[Axis];
    const double Given =
        std::isnan(Position[Axis]) ? 0 : limit(Position[Axis], -1e30, 1e30);
    double Exact =
        Given * Size + S.Offset[Axis] - (By == Filter::Linear ? 0.5 : 0);
    if (Snaps)
      Exact = std::rint(Exact * 256) / 256;
    const double Lower = std::floor(Exact);
    Around.Share[Axis] = By == Filter::Linear ? Exact - Lower : 0;
    for (unsigned Upper = 0; Upper < 2; ++Upper)
      Around.Index[Axis][Upper] =
          Has.Cube && By == Filter::Linear
              ? static_cast<int32_t>(Lower + Upper)
              : address(Lower + Upper, Size,
                        Has.Cube ? AddressMode::Clamp : With.Address[Axis]);
  }
  return Around;
}

std::optional<uint64_t> SampledTexture::texelOf(const Footprint &Around,
                                                const Mip &Level,
                                                unsigned Corner) const {
  const Coordinates &Size = Level.Size;
  std::array<int32_t, 3> At{};
  for (unsigned Axis = 0; Axis < Has.Spatial; ++Axis)
    At[Axis] = Around.Index[Axis][Corner >> Axis & 1];
  if (Has.Layered)
    At[Has.Spatial] = static_cast<int32_t>(Around.Layer);
  if (static_cast<uint32_t>(At[0]) >= Size[0] ||
      static_cast<uint32_t>(At[1]) >= Size[1] || At[2] < 0) {
    if (!Has.Cube)
      return std::nullopt;
    const CubePoint Beyond{Around.Layer % 6, (2 * At[0] + 1.0) / Size[0] - 1,
                           (2 * At[1] + 1.0) / Size[1] - 1};
    const CubePoint On = CubePoint::along(Beyond.direction());
    At = {address(std::floor((On.S + 1) / 2 * Size[0]), Size[0],
                  AddressMode::Clamp),
          address(std::floor((On.T + 1) / 2 * Size[1]), Size[1],
                  AddressMode::Clamp),
          static_cast<int32_t>(Around.Layer / 6 * 6 + On.Face)};
  }
  return Level.FirstTexel +
         (static_cast<uint64_t>(At[2]) * Size[1] + At[1]) * Size[0] + At[0];
}

static uint64_t pointerTo(uint64_t Handle, uint64_t Index) {
  return advance(Handle, std::min<uint64_t>(Index * TexelPitch, OutOfRange));
}

void SampledTexture::load(Thread &T, uint64_t Index, Texel &Into) const {
  if (Index < PlainTexels && !T.Watched) {
    const uint32_t Channels = O.Bound.Data->Channels;
    const size_t At = static_cast<size_t>(Index) * Channels * 4;
    uint32_t Marks = 0;
    for (size_t I = 0; I < Channels; ++I) {
      Into.Channels[I] =
          bit_cast<float>(Block::word(O.Data->Bytes, At + 4 * I));
      Marks |= Block::word(O.Data->Marks, At + 4 * I);
    }
    if (!(Marks & ~(HoldsFloat * 0x01010101U)))
      return;
  }
  for (unsigned I = 0; I < 4; ++I) {
    const Cell Value = M.Mem.load(T, pointerTo(Handle, Index),
                                  {Type.Kind, Type.Width, I * Type.size()});
    Into.Channels[I] = Type.Kind == Leaf::Float
                           ? toDouble(Value.Bits, Type.Width)
                           : static_cast<double>(Value.Bits);
    Into.Marks |= Value.Marks;
  }
}

Texel SampledTexture::fetch(Thread &T, const Sampling &S,
                            std::optional<uint64_t> Index) const {
  M.spend(4);
  Texel Found{{0, 0, 0, 1}};
  if (Index)
    load(T, *Index, Found);
  else
    std::copy_n(With.Border.begin(),
                std::min(O.Bound.Data ? O.Bound.Data->Channels : 4U, 4U),
                Found.Channels.begin());
  if (S.Reference) {
    const double Stored = Found.Channels[S.Channel];
    const unsigned Test = to_underlying(With.Compare);
    const unsigned Relation = *S.Reference < Stored    ? 1
                              : *S.Reference == Stored ? 2
                              : *S.Reference > Stored  ? 4
                                                       : 5;
    Found.Channels.fill((Test & Relation) == Relation);
  }
  return Found;
}

Texel SampledTexture::sample(Thread &T, const Sampling &S, double Level) const {
  const bool Blends = Type.Kind == Leaf::Float;
  const Filter By = !Blends ? Filter::Nearest
                    : limit(Level, With.MinLOD, With.MaxLOD) > 0 ? With.Min
                                                                 : With.Mag;
  Level = clampLevel(Level);
  if (With.Mip == Filter::Nearest || !Blends)
    Level = std::floor(Level + 0.5);
  const auto Finer = static_cast<unsigned>(Level);
  const unsigned Corners = By == Filter::Linear ? 1U << Has.Spatial : 1;

  // Adding to -0 changes no value, not even the sign of a zero.
  Texel Sum;
  Sum.Channels.fill(With.Combine == Combining::Average ? -0.0 : NAN);
  for (unsigned Next = Finer; Next < Level + 1 && Next < Levels.size();
       ++Next) {
    const Footprint Around = locate(S, Levels[Next], By, /*Snaps=*/false);
    for (unsigned Corner = 0; Corner < Corners; ++Corner) {
      double Weight = 1 - std::abs(Level - Next);
      for (unsigned Axis = 0; Axis < Has.Spatial; ++Axis)
        Weight *=
            Corner >> Axis & 1 ? Around.Share[Axis] : 1 - Around.Share[Axis];
      if (Weight <= 0)
        continue;
      const Texel One = fetch(T, S, texelOf(Around, Levels[Next], Corner));
      Sum.Marks |= One.Marks;
      for (unsigned I = 0; I < 4; ++I) {
        double &Total = Sum.Channels[I];
        if (With.Combine == Combining::Average)
          Total += Weight * One.Channels[I];
        else
          Total = With.Combine == Combining::Minimum
                      ? std::fmin(Total, One.Channels[I])
                      : std::fmax(Total, One.Channels[I]);
      }
    }
  }
  return Sum;
}

Texel SampledTexture::gather(Thread &T, const Sampling &S) const {
  const Footprint Around =
      locate(S, Levels.front(), Filter::Linear, /*Snaps=*/true);
  Texel Four;
  for (unsigned I = 0; I < 4; ++I) {
    const Texel One =
        fetch(T, S, texelOf(Around, Levels.front(), GatherOrder[I]));
    Four.Channels[I] = One.Channels[S.Channel];
    Four.Marks |= One.Marks;
  }
  return Four;
}

std::array<Cell, 4> SampledTexture::gatherRaw(Thread &T,
                                              const Sampling &S) const {
  const Footprint Around =
      locate(S, Levels.front(), Filter::Linear, /*Snaps=*/true);
  const Buffer *B = O.Bound.Data;
  const uint32_t Size = B ? B->Type.Size : Type.size();
  std::array<Cell, 4> Four;
  for (unsigned I = 0; I < 4; ++I) {
    const auto Index = texelOf(Around, Levels.front(), GatherOrder[I]);
    M.spend(4);
    for (uint32_t At = 0;
         Index && At < std::min(Type.size(), B ? B->texelSize() : Size);
         At += Size) {
      const Cell Part =
          M.Mem.load(T, pointerTo(Handle, *Index),
                     {Leaf::Integer, static_cast<uint8_t>(Size * 8), At});
      Four[I].Bits |= Part.Bits << (8 * At) & lowBits(Type.Width);
      Four[I].Marks |= Part.Marks;
    }
  }
  return Four;
}

} // namespace dxstep::exec
