// Guesses what each member of a cbuffer is for, from its name and its type.

#include "execute/scene/Fields.h"
#include "execute/draw/Camera.h"

using namespace llvm;

namespace dxstep::exec {

static constexpr int64_t MaxBytes = 65536;

bool Field::isTime() const {
  return Type.Kind == Format::Float && !Vectors &&
         (Word == "t" || says({"time", "seconds"})) &&
         !says({"delta", "life", "step"});
}

bool Field::isColor() const {
  return Type.Kind == Format::Float && !Vectors && Components >= 3 &&
         says({"colo", "tint", "albedo", "diffuse", "ambient", "specular",
               "emissi", "background", "radiance"});
}

static void addFields(const api::CBufferValue &Value, const std::string &Name,
                      StringRef Word, int64_t Shift, std::vector<Field> &Out) {
  if (Value.Offset + Shift >= MaxBytes)
    return;
  if (Value.Members) {
    for (const api::CBufferMember &Part : *Value.Members)
      if (!Part.Bits)
        addFields(Part, Name + "." + Part.Name, Part.Name, Shift, Out);
    return;
  }
  const int64_t Count = Value.Count.value_or(0),
                Stride = Value.Stride.value_or(0);
  const bool IsMatrix = Value.Kind == api::CBufferValueKind::Matrix;
  if (Value.Element && !IsMatrix) {
    for (int64_t I = 0; I < Count && Stride > 0 && I * Stride < MaxBytes; ++I)
      addFields(*Value.Element, Name + "[" + std::to_string(I) + "]", Word,
                Shift + I * Stride, Out);
    return;
  }
  const api::CBufferValue &Vector = Value.Element ? *Value.Element : Value;
  const int64_t Size = Vector.ScalarSize.value_or(0);
  if (!Vector.Scalar || !is_contained({2, 4, 8}, Size))
    return;
  using enum api::ScalarKind;
  const Format::Class Kind = Vector.Scalar == Float ? Format::Float
                             : Vector.Scalar == Int ? Format::Signed
                                                    : Format::Unsigned;
  Out.push_back(
      {.Name = Name,
       .Word = Word.lower(),
       .Type = {"", Kind, static_cast<unsigned>(Size)},
       .IsBool = Vector.Scalar == Bool,
       .Offset = static_cast<uint64_t>(Value.Offset + Shift),
       .Components =
           static_cast<unsigned>(std::clamp<int64_t>(Vector.Size / Size, 1, 4)),
       .Vectors = static_cast<unsigned>(std::clamp<int64_t>(Count, 0, 4)),
       .Stride = static_cast<uint64_t>(Stride),
       .RowMajor = Value.RowMajor.value_or(false)});
}

std::vector<Field> listFields(const api::CBuffer &Of) {
  std::vector<Field> Out;
  for (const api::CBufferMember &Member : Of.Members)
    if (!Member.Bits)
      addFields(Member, Member.Name, Member.Name, 0, Out);
  return Out;
}

static std::optional<Space> lastSpace(StringRef Word) {
  const Field Named{.Word = Word.str()};
  if (Named.says({"proj", "clip", "vp", "screen", "ndc"}))
    return Space::Clip;
  if (Named.says({"view", "camera", "eye"}))
    return Space::View;
  if (Named.says({"world", "model", "object", "local", "normal"}))
    return Space::World;
  return std::nullopt;
}

/// Between which spaces a matrix of this name leads, if the name tells.
static std::optional<std::pair<Space, Space>> spacesOf(const Field &F) {
  const StringRef Word = F.Word;
  for (auto [Joint, Reversed] :
       {std::pair("to", false), {"2", false}, {"from", true}}) {
    const auto [Left, Right] = Word.split(Joint);
    if (const auto From = lastSpace(Left), To = lastSpace(Right); From && To)
      return Reversed ? std::pair(*To, *From) : std::pair(*From, *To);
  }
  const std::optional<Space> To = lastSpace(Word);
  if (!To)
    return std::nullopt;
  const bool OnlyProjects =
      To == Space::Clip && !F.says({"view", "vp", "world", "model", "camera"});
  const Space From = OnlyProjects ? Space::View : Space::World;
  // The inverse transpose of a rotation is that rotation.
  return F.says({"inv"}) && !F.says({"transpose"}) ? std::pair(*To, From)
                                                   : std::pair(From, *To);
}

static Vector4 suitFloats(const Field &F, const Viewing &View,
                          unsigned &Colors) {
  static constexpr Vector4 Palette[] = {{1, 0.6, 0.25, 1},
                                        {0.15, 0.4, 0.9, 1},
                                        {0.35, 0.8, 0.45, 1},
                                        {0.85, 0.3, 0.6, 1}};
  const double Width = View.Width, Height = View.Height;
  auto All = [](double Value) { return Vector4{Value, Value, Value, Value}; };
  if (F.isColor()) {
    if (F.says({"ambient", "emissi", "background"}))
      return {0.1, 0.11, 0.15, 1};
    if (F.says({"light", "sun", "specular", "tint", "radiance"}) ||
        StringRef(F.Name).contains_insensitive("light"))
      return {1, 0.95, 0.85, 1};
    return Palette[Colors++ % std::size(Palette)];
  }
  if (F.Components >= 3 && F.says({"pos", "eye", "origin"}) &&
      F.says({"cam", "eye", "view"}))
    return {Eye[0], Eye[1], Eye[2], 1};
  if (F.Components >= 3 && StringRef(F.Name).contains_insensitive("light") &&
      F.says({"pos"}))
    return {-1, 3, -3, 1};
  if (F.Components >= 3 && F.says({"dir", "light", "sun", "normal", "axis"}))
    return {-0.2, 0.68, -0.705, 0};
  if (F.Components >= 2 &&
      F.says({"resolution", "size", "viewport", "dim", "texel", "extent"}))
    return F.says({"inv", "rcp", "texel", "pixel"})
               ? Vector4{1 / Width, 1 / Height, Width, Height}
               : Vector4{Width, Height, 1 / Width, 1 / Height};
  if (F.says({"width", "height"}) &&
      (F.says({"screen", "view", "target", "image"}) || F.Word == "width" ||
       F.Word == "height"))
    return All(F.says({"width"}) ? Width : Height);
  if (F.Components == 4 && StringRef(F.Word).ends_with("_st"))
    return {1, 1, 0, 0};
  const struct {
    std::initializer_list<StringRef> Parts;
    double Value;
  } Known[] = {
      {{"aspect"}, Width / Height},
      {{"delta"}, 1.0 / 60},
      {{"shin", "specularpow", "specpow", "exponent"}, 32},
      {{"gamma"}, 2.2},
      {{"near"}, NearPlane},
      {{"far"}, FarPlane},
      {{"offset", "bias", "pos", "mouse", "shift", "translat", "cent", "pad"},
       0},
      {{"rough", "metal", "gloss", "amount", "threshold", "cutoff", "mix",
        "blend", "ratio", "reflect"},
       0.5}};
  for (const auto &[Parts, Value] : Known)
    if (F.says(Parts))
      return All(Value);
  return All(1);
}

static Vector4 suitIntegers(const Field &F, const Viewing &View) {
  const double Width = View.Width, Height = View.Height;
  if (F.Components >= 2 && F.says({"resolution", "size", "dim", "extent"}))
    return {Width, Height, 1, 1};
  if (F.says({"width", "height"}))
    return {F.says({"width"}) ? Width : Height};
  if (F.says({"iter", "steps"}))
    return {32};
  return {F.says({"count", "num", "size", "samples", "radius", "octaves"})
              ? 1.0
              : 0.0};
}

static void put(Block &Into, const Field &F, unsigned Vector,
                const Vector4 &Values) {
  const unsigned Size = F.Type.Size;
  for (unsigned I = 0; I < F.Components; ++I) {
    const uint64_t At = F.Offset + Vector * F.Stride + uint64_t{I} * Size;
    // Five decimals keep the inputs short.
    const double Value = std::round(Values[I] * 1e5) / 1e5 + 0.0;
    if (At + Size > Into.Bytes.size())
      continue;
    if (F.Type.Kind == Format::Float)
      Into.write(At, Size,
                 Cell(fromDouble(Values[I] * 256 == std::round(Values[I] * 256)
                                     ? Values[I]
                                     : Value,
                                 Size * 8),
                      Size == 4 ? HoldsFloat : 0));
    else
      Into.write(At, Size, static_cast<uint64_t>(Value));
  }
}

std::vector<Block> suitValues(ArrayRef<api::CBuffer> All, const Viewing &View) {
  auto IsMatrix = [](const Field &F) {
    return F.Vectors > 1 && F.Type.Kind == Format::Float;
  };
  // If no name speaks of a projection, the first unknown matrix is the camera.
  bool HasCamera = false;
  for (const api::CBuffer &Each : All)
    for (const Field &F : listFields(Each))
      if (const auto Spaces = spacesOf(F); IsMatrix(F) && Spaces)
        HasCamera |= Spaces->second == Space::Clip;

  std::vector<Block> Out;
  unsigned Colors = 0;
  for (const api::CBuffer &Each : All) {
    Block &Data = Out.emplace_back();
    Data.resize(alignTo(std::clamp<int64_t>(Each.Size, 1, MaxBytes), 16));
    for (size_t At = 0; Each.Members.empty() && At < Data.Bytes.size(); At += 4)
      Data.write(At, 4, floatCell(1, HoldsFloat));
    for (const Field &F : listFields(Each)) {
      if (!IsMatrix(F)) {
        put(Data, F, 0,
            F.Type.Kind == Format::Float ? suitFloats(F, View, Colors)
                                         : suitIntegers(F, View));
        continue;
      }
      auto Spaces = spacesOf(F);
      if (!Spaces && F.Vectors == 4 && F.Components == 4 &&
          !F.says({"bone", "joint", "tex", "uv", "colo"}) &&
          !std::exchange(HasCamera, true))
        Spaces = {Space::World, Space::Clip};
      const auto [From, To] =
          Spaces.value_or(std::pair(Space::World, Space::World));
      const Matrix M =
          transform(From, To, static_cast<double>(View.Width) / View.Height);
      for (unsigned I = 0; I < F.Vectors; ++I)
        put(Data, F, I,
            F.RowMajor != View.RowVectors
                ? M[I]
                : Vector4{M[0][I], M[1][I], M[2][I], M[3][I]});
    }
  }
  return Out;
}

} // namespace dxstep::exec
