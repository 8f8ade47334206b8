// A float from 0 to 1, or an integer to 255, becomes a byte as it is, with no
// gamma. The samples of a pixel are averaged.

#include "execute/scene/Pictures.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dxstep::exec {

static constexpr size_t MaxPictures = 32;
static constexpr uint32_t MaxLayers = 6;

static char toByte(const Buffer &B, const Block &Data, size_t Texel,
                   unsigned Channel) {
  const unsigned Size = B.Type.Size;
  const bool IsFloat = B.Type.Kind == Format::Float;
  if (IsFloat && Size == 4 && B.Texture.SampleCount == 1) {
    const auto Value = bit_cast<float>(
        Block::word(Data.Bytes, (Texel * B.Channels + Channel) * 4));
    return static_cast<char>(
        Value > 0 ? static_cast<int>(std::min(Value, 1.0F) * 255.0 + 0.5) : 0);
  }
  const Extent Plane = B.Texture.level(0, /*Shrinks=*/false);
  double Sum = 0;
  for (uint32_t Sample = 0; Sample < B.Texture.SampleCount; ++Sample) {
    const uint64_t At =
        ((Sample * Plane.texels() + Texel) * B.Channels + Channel) * Size;
    if (At + Size > Data.Bytes.size())
      break;
    const double Value =
        B.Type.toNumber(Data.read(At, Size).Bits) * (IsFloat ? 255 : 1);
    Sum += Value > 0 ? std::min(Value, 255.0) : 0;
  }
  return static_cast<char>(
      static_cast<uint8_t>(Sum / B.Texture.SampleCount + 0.5));
}

/// The layers lie side by side. One channel is grey.
static std::string toPixels(const Buffer &B, const Block &Data,
                            const Extent &Size) {
  std::string Pixels(Size.texels() * 4, '\0');
  char *Pixel = Pixels.data();
  for (size_t Y = 0; Y < Size.Height; ++Y)
    for (size_t Z = 0; Z < Size.Depth; ++Z)
      for (size_t X = 0; X < Size.Width; ++X, Pixel += 4) {
        Pixel[3] = '\xFF';
        for (unsigned I = 0; I < B.Channels; ++I)
          Pixel[I] = toByte(B, Data, (Z * Size.Height + Y) * Size.Width + X, I);
        if (B.Channels == 1)
          Pixel[1] = Pixel[2] = Pixel[0];
      }
  return Pixels;
}

std::vector<api::Picture> describePictures(Outcome &Result, Host &H) {
  using Role = api::PictureRole;
  std::vector<api::Picture> Out;
  SmallPtrSet<const Block *, 8> Seen;
  auto Add = [&](const Buffer &B, size_t Index, Role As) {
    Extent Size = B.Texture.level(0, /*Shrinks=*/false);
    Size.Depth = std::min(Size.Depth, MaxLayers);
    if (B.Texture.Width == 0 || B.Channels > 4 ||
        Size.texels() * B.texelSize() > B.size() || Out.size() == MaxPictures ||
        !Seen.insert(&B.Data[Index]).second)
      return;
    H.writeFile("picture " + utostr(Out.size()),
                toPixels(B, B.Data[Index], Size));
    Out.push_back({.Name = B.Data.size() > 1
                               ? B.Name + "[" + utostr(Index) + "]"
                               : B.Name,
                   .Buffer = B.Name,
                   .Role = As,
                   .Width = Size.Width * Size.Depth,
                   .Height = Size.Height,
                   .Layers = Size.Depth});
  };
  for (const Buffer *B : Result.After.targets())
    Add(*B, 0,
        B->Name == Result.After.Draw->DepthBuffer ? Role::Depth : Role::Target);
  for (const bool Writable : {true, false})
    for (const Descriptors &Table : Result.Bound)
      for (const auto &[At, D] : Table)
        if (D.Data && D.Writable == Writable)
          Add(*D.Data, D.ArrayIndex, Writable ? Role::Written : Role::Read);
  return Out;
}

} // namespace dxstep::exec
