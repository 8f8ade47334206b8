// The parts of made-up inputs that are chosen to give a picture.

#include "execute/machine/Texture.h"
#include "execute/scene/Writer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace dxstep;

/// Any further textures are small, so that a hundred stay quick.
static constexpr unsigned LargeTextures = 6;

static bool says(const Resource &R, std::initializer_list<StringRef> Parts) {
  return exec::Field{.Word = StringRef(R.Name).lower()}.says(Parts);
}

void InputsWriter::suitPicture(const exec::Viewing &View,
                               ArrayRef<api::CBuffer> Given) {
  Picture = View;
  Tables = Given;
  Values = exec::suitValues(Tables, View);
}

void InputsWriter::addByName(Resource R, bool IsRead) {
  R.Register.reset();
  add(R, IsRead);
}

std::string InputsWriter::addTarget(std::string Name, StringRef Type,
                                    unsigned Channels) {
  while (!Names.insert(Name).second)
    Name += "_";
  Buffers +=
      formatv("  - Name: {0}\n    Format: {1}\n    Channels: {2}\n"
              "    OutputProps: {{ Width: {3}, Height: {4}, Depth: 1 }\n",
              Name, Type, Channels, Picture->Width, Picture->Height);
  return Name;
}

void InputsWriter::addSampler(const Resource &R, StringRef Name) {
  std::string Settings = "Address: Clamp";
  if (Picture) {
    Settings = says(R, {"clamp"}) ? "Address: Clamp" : "Address: Repeat";
    Settings += says(R, {"point", "nearest"})
                    ? ", MinFilter: Nearest, MagFilter: Nearest"
                    : ", MipFilter: Linear";
  }
  Samplers += formatv("  - {{ Name: {0}, {1}{2} }\n", Name, Settings,
                      R.ComparisonSampler ? ", ComparisonOp: Less" : "");
}

void InputsWriter::suitTexture(const Resource &R, bool IsRead,
                               exec::Extent &Size) {
  const exec::Axes Has(R.Kind);
  const bool IsLarge =
      Has.Spatial == 2 && R.Count == 1U && Painted++ < LargeTextures;
  const bool IsWritten = R.Class == dxil::ResourceClass::UAV;
  // A shader that reads by the pixel's position needs a texel for each.
  if (IsLarge && !Has.Cube && (IsWritten || Picture->LoadsTexels)) {
    Size.Width = Picture->Width;
    Size.Height = Picture->Height;
  } else {
    Size.Width = Size.Height = !IsLarge ? 16 : Has.Cube ? 64 : 128;
  }
  if (Has.Spatial == 3)
    Size.Depth = 16;
  if (!IsWritten && !Has.Multisampled)
    Size.MipLevels = Log2_32(std::max(Size.Width, Size.Height)) + 1;
  if (IsRead)
    Buffers += formatv("    Pattern: {0}\n",
                       Has.Cube                           ? "Sky"
                       : says(R, {"normal", "bump"})      ? "Bumps"
                       : says(R, {"shadow", "occlusion"}) ? "White"
                                                          : "Checker");
}

/// A float has a decimal point, which makes it one in any format.
static std::string printWord(exec::Cell Value, bool AllFloats) {
  std::string Text = exec::Format{"", exec::Format::Signed, 4}.print(Value);
  if (!AllFloats && Value.Marks & exec::HoldsFloat &&
      !StringRef(Text).contains('.'))
    Text.insert(std::min(Text.find('e'), Text.size()), ".0");
  return Text;
}

bool InputsWriter::addSuitedValues(const Resource &R, StringRef Name) {
  const api::CBuffer *Table =
      find_if(Tables, [&](const api::CBuffer &C) { return C.Name == R.Name; });
  if (R.Kind != dxil::ResourceKind::CBuffer || Table == Tables.end())
    return false;
  const exec::Block &Data = Values[Table - Tables.begin()];
  const bool AllFloats =
      all_of(exec::listFields(*Table), [](const exec::Field &F) {
        return F.Type.Kind == exec::Format::Float && F.Type.Size == 4;
      });
  Buffers += formatv("  - Name: {0}\n    Format: {1}\n    Data: [\n", Name,
                     AllFloats ? "Float32" : "Int32");
  for (size_t Row = 0; Row < Data.Bytes.size(); Row += RowBytes) {
    Buffers += "       ";
    for (size_t At = Row; At < Row + RowBytes; At += 4)
      Buffers += " " + printWord(Data.read(At, 4), AllFloats) + ",";
    SmallVector<StringRef> Starting;
    for (const api::CBufferMember &Member : Table->Members)
      if (static_cast<size_t>(Member.Offset) / RowBytes == Row / RowBytes)
        Starting.push_back(Member.Name);
    Buffers += Starting.empty()
                   ? "\n"
                   : " # " + yaml::escape(join(Starting, ", "), false) + "\n";
  }
  Buffers += "      ]\n";
  return true;
}
