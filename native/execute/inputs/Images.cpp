// The patterns, and the box filter that makes mip levels.

#include "execute/inputs/Images.h"
#include "support/LimitError.h"

using namespace llvm;

namespace dxstep::exec {

namespace {
/// The axis and the sign of a face's S and T.
struct FaceAxes {
  unsigned S;
  double SignS;
  unsigned T;
  double SignT;
};
} // namespace

static constexpr FaceAxes Faces[] = {{2, -1, 1, -1}, {2, 1, 1, -1},
                                     {0, 1, 2, 1},   {0, 1, 2, -1},
                                     {0, 1, 1, -1},  {0, -1, 1, -1}};

unsigned CubePoint::faceOf(const Vector3 &Direction) {
  unsigned Major = 2;
  for (unsigned Axis : {1U, 0U})
    if (std::abs(Direction[Axis]) > std::abs(Direction[Major]))
      Major = Axis;
  return 2 * Major + (Direction[Major] < 0);
}

Vector3 CubePoint::turn(unsigned Face, const Vector3 &V) {
  const FaceAxes &Has = Faces[Face];
  return {Has.SignS * V[Has.S], Has.SignT * V[Has.T],
          Face % 2 ? -V[Face / 2] : V[Face / 2]};
}

CubePoint CubePoint::along(const Vector3 &Direction) {
  const unsigned Face = faceOf(Direction);
  const Vector3 Turned = turn(Face, Direction);
  return {Face, Turned[0] / Turned[2], Turned[1] / Turned[2]};
}

Vector3 CubePoint::direction() const {
  const FaceAxes &Has = Faces[Face];
  Vector3 Direction{};
  Direction[Face / 2] = Face % 2 ? -1 : 1;
  Direction[Has.S] = Has.SignS * S;
  Direction[Has.T] = Has.SignT * T;
  return Direction;
}

/// Coloured squares, so that a flip or a shift shows.
static Vector4 checker(double U, double V, unsigned Layer) {
  const double Column = std::floor(U * 8), Row = std::floor(V * 8);
  if (static_cast<unsigned>(Column + Row + Layer) % 2)
    return {0.95, 0.93, 0.88, 1};
  return {0.1 + 0.12 * Column, 0.25 + 0.07 * Row, 0.85 - 0.09 * Column, 1};
}

/// A normal map.
static Vector4 bumps(double U, double V) {
  const double X = 0.4 * std::sin(U * 8 * numbers::pi);
  const double Y = 0.4 * std::sin(V * 8 * numbers::pi);
  return {0.5 + X / 2, 0.5 + Y / 2, 0.5 + std::sqrt(1 - X * X - Y * Y) / 2, 1};
}

/// The faces of a cube: a sun in a blue sky, over a tiled floor.
static Vector4 sky(double U, double V, unsigned Layer) {
  auto [X, Y, Z] = CubePoint{Layer % 6, 2 * U - 1, 2 * V - 1}.direction();
  const double Length = std::sqrt(X * X + Y * Y + Z * Z);
  const double Up = Y / Length;
  Vector4 Color{0.15, 0.4, 0.9, 1};
  if (Up < 0) {
    const auto Tile = static_cast<int>(std::floor(X / Y) + std::floor(Z / Y));
    Color =
        Tile % 2 ? Vector4{0.75, 0.55, 0.35, 1} : Vector4{0.3, 0.2, 0.15, 1};
  }
  const double Haze = std::exp(-5 * std::abs(Up));
  const double ToSun = (0.5 * X + 0.7 * Y - 0.5 * Z) / Length;
  const double Sun = std::exp(60 * (ToSun - 0.995));
  for (double &Channel : MutableArrayRef(Color).take_front(3))
    Channel = std::min(std::lerp(Channel, 0.9, Haze) + Sun, 1.0);
  return Color;
}

using Image = std::vector<Vector4>;

static Image shrink(const Image &From, const Extent &Large,
                    const Extent &Small) {
  Image To(Small.texels());
  const double Share = static_cast<double>(To.size()) / From.size();
  const Vector4 *Texel = From.data();
  for (uint32_t Z = 0; Z < Large.Depth; ++Z)
    for (uint32_t Y = 0; Y < Large.Height; ++Y) {
      const size_t Row =
          uint64_t{Z} * Small.Depth / Large.Depth * Small.Height +
          Y * Small.Height / Large.Height;
      for (uint32_t X = 0; X < Large.Width; ++X, ++Texel)
        for (unsigned I = 0; I < 4; ++I)
          To[Row * Small.Width + X * Small.Width / Large.Width][I] +=
              (*Texel)[I] * Share;
    }
  return To;
}

/// An integer texture gets 0 to 255.
static void paint(Buffer &B, bool IsVolume,
                  function_ref<Vector4(double, double, unsigned)> ColorAt) {
  Extent Size = B.Texture.level(0, IsVolume);
  if (Size.texels() * B.texelSize() > B.size())
    return;
  Image Level;
  Level.reserve(Size.texels());
  for (uint32_t Z = 0; Z < Size.Depth; ++Z)
    for (uint32_t Y = 0; Y < Size.Height; ++Y)
      for (uint32_t X = 0; X < Size.Width; ++X)
        Level.push_back(
            ColorAt((X + 0.5) / Size.Width, (Y + 0.5) / Size.Height, Z));

  size_t At = 0;
  auto Append = [&] {
    for (const Vector4 &Texel : Level)
      for (unsigned I = 0; I < B.Channels && At + B.Type.Size <= B.size();
           ++I, At += B.Type.Size)
        B.Data.front().write(At, B.Type.Size,
                             B.Type.Kind == Format::Float
                                 ? fromDouble(Texel[I], B.Type.Size * 8)
                                 : static_cast<uint64_t>(Texel[I] * 255 + 0.5));
  };
  for (uint32_t Sample = 0; Sample < B.Texture.SampleCount; ++Sample)
    Append();
  for (uint32_t Next = 1; Next < B.Texture.MipLevels; ++Next) {
    const Extent Large = std::exchange(Size, B.Texture.level(Next, IsVolume));
    Level = shrink(Level, Large, Size);
    Append();
  }
  std::fill(B.Data.begin() + 1, B.Data.end(), B.Data.front());
}

void paintPattern(Buffer &B, Pattern Shows, bool IsVolume) {
  paint(B, IsVolume, [&](double U, double V, unsigned Layer) {
    if (Shows == Pattern::Checker)
      return checker(U, V, Layer);
    if (Shows == Pattern::Bumps)
      return bumps(U, V);
    return Shows == Pattern::Sky ? sky(U, V, Layer) : Vector4{1, 1, 1, 1};
  });
}

Error resizeTexture(Buffer &B, uint32_t Width, uint32_t Height) {
  if (Width == 0 || Height == 0 || std::max(Width, Height) > 16384)
    return createStringError("a picture has 1 to 16384 pixels a side");
  B.Texture.Width = Width;
  B.Texture.Height = Height;
  if (B.Texture.MipLevels > 1)
    B.Texture.MipLevels = Log2_32(std::max(Width, Height)) + 1;
  const uint64_t Size = B.Texture.allTexels(/*Shrinks=*/false) * B.texelSize();
  if (Size * B.Data.size() > MaxBufferBytes)
    return make_error<LimitError>(("'" + B.Name + "' exceeds the limit of " +
                                   Twine(MaxBufferBytes >> 20) + " MiB")
                                      .str());
  for (Block &Data : B.Data) {
    Data = {};
    Data.resize(Size);
  }
  return Error::success();
}

Error paintImage(Buffer &B, StringRef Pixels, uint32_t Width, uint32_t Height,
                 bool IsVolume) {
  if (B.Channels > 4 || Pixels.size() != uint64_t{Width} * Height * 4)
    return createStringError("'" + B.Name + "' cannot show that image");
  // A cube's faces are squares, and a 1D texture is one row.
  const bool IsCube =
      B.Texture.Depth % 6 == 0 && B.Texture.Width == B.Texture.Height;
  if (Error E = resizeTexture(B, Width,
                              B.Texture.Height == 1 ? 1
                              : IsCube              ? Width
                                                    : Height))
    return E;
  paint(B, IsVolume, [&](double U, double V, unsigned) {
    const uint8_t *Pixel =
        Pixels.bytes_begin() + 4 * (static_cast<size_t>(V * Height) * Width +
                                    static_cast<size_t>(U * Width));
    return Vector4{Pixel[0] / 255.0, Pixel[1] / 255.0, Pixel[2] / 255.0,
                   Pixel[3] / 255.0};
  });
  return Error::success();
}

} // namespace dxstep::exec
