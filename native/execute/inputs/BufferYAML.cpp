// Reads and writes a buffer's format and data.

#include "execute/inputs/BufferYAML.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace dxstep::exec;

static const Format Formats[] = {
    {"Hex8", Format::Hex, 1},        {"Hex16", Format::Hex, 2},
    {"Hex32", Format::Hex, 4},       {"Hex64", Format::Hex, 8},
    {"UInt16", Format::Unsigned, 2}, {"UInt32", Format::Unsigned, 4},
    {"UInt64", Format::Unsigned, 8}, {"Int16", Format::Signed, 2},
    {"Int32", Format::Signed, 4},    {"Int64", Format::Signed, 8},
    {"Float16", Format::Float, 2},   {"Float32", Format::Float, 4},
    {"Float64", Format::Float, 8},   {"Depth32", Format::Float, 4},
    {"Bool", Format::Unsigned, 4}};

/// The fewest digits that read back as the same value.
static std::string printFloat(uint64_t Bits, unsigned Width) {
  double Value = toDouble(Bits, Width);
  if (std::isnan(Value))
    return "nan";
  bool Whole = std::abs(Value) < 1e15 && Value == std::trunc(Value);
  for (int Digits = Whole ? 17 : 1;; ++Digits) {
    std::string Text;
    raw_string_ostream(Text) << format("%.*g", Digits, Value);
    if (Digits == 17 ||
        fromDouble(std::strtod(Text.c_str(), nullptr), Width) == Bits)
      return Text;
  }
}

Format Format::ofScalar(StringRef Type, unsigned Size) {
  auto IsPart = [&](StringRef Word) { return Type.contains(Word); };
  if (IsPart("float") || IsPart("half") || IsPart("double"))
    return {"", Size > 1 ? Float : Hex, Size};
  return {"", IsPart("uint") || IsPart("bool") ? Unsigned : Signed, Size};
}

const Format *Format::named(StringRef Name) {
  const Format *Found =
      find_if(Formats, [&](const Format &F) { return F.Name == Name; });
  return Found == std::end(Formats) ? nullptr : Found;
}

uint64_t Format::convert(uint64_t Bits, unsigned From, unsigned To) const {
  if (From == To)
    return Bits;
  if (Kind == Float)
    return To == 16 ? truncateToHalf(toDouble(Bits, From))
                    : fromDouble(toDouble(Bits, From), To);
  if (Kind != Signed)
    return std::min(Bits, lowBits(To));
  return std::clamp(SignExtend64(Bits, From), minIntN(To), maxIntN(To)) &
         lowBits(To);
}

double Format::toNumber(uint64_t Bits) const {
  if (Kind == Float)
    return toDouble(Bits, Size * 8);
  return Kind == Signed ? static_cast<double>(SignExtend64(Bits, Size * 8))
                        : static_cast<double>(Bits);
}

std::string Format::print(Cell Value) const {
  if (Kind == Float || (Value.Marks & HoldsFloat && Size > 1))
    return printFloat(Value.Bits, Size * 8);
  if (Kind == Hex)
    return "0x" + utohexstr(Value.Bits);
  return Kind == Signed ? itostr(SignExtend64(Value.Bits, Size * 8))
                        : utostr(Value.Bits);
}

namespace {
/// A scalar in the format of the buffer being mapped.
struct Datum {
  Cell Value;
};
} // namespace

LLVM_YAML_IS_FLOW_SEQUENCE_VECTOR(Datum)
LLVM_YAML_IS_SEQUENCE_VECTOR(std::vector<Datum>)

template <> struct llvm::yaml::ScalarTraits<Datum> {
  static void output(const Datum &D, void *Context, raw_ostream &OS) {
    const auto &Asked = *static_cast<BufferContext *>(Context);
    Format Type = Asked.Type;
    if (Type.Kind == Format::Float && Type.Size > 2 && !Asked.Exact) {
      OS << format("%g", toDouble(D.Value.Bits, Type.Size * 8));
      return;
    }
    if (Type.Kind == Format::Float && Type.Size == 2)
      Type.Kind = Format::Hex;
    OS << Type.print(D.Value.Bits);
  }

  static StringRef input(StringRef Text, void *Context, Datum &D) {
    const Format &Type = static_cast<BufferContext *>(Context)->Type;
    unsigned Width = Type.Size * 8;
    // The suite writes Float16 as bits. A decimal point, which it allows only
    // in wider floats, gives a float in any format, for data of mixed types.
    if ((Type.Kind == Format::Float && Width > 16) ||
        (Text.contains('.') && Width > 8)) {
      double Value = 0;
      if (!to_float(Text, Value))
        return "invalid floating point number";
      D.Value = {fromDouble(Value, Width), HoldsFloat};
      if (std::isnan(Value) && Text.starts_with("-"))
        D.Value.Bits |= uint64_t{1} << (Width - 1);
      return {};
    }
    bool Negative = Type.Kind == Format::Signed && Text.consume_front("-");
    uint64_t Magnitude = 0;
    if (Text.getAsInteger(0, Magnitude))
      return "invalid number";
    if (Magnitude > (Type.Kind == Format::Signed ? lowBits(Width - 1) + Negative
                                                 : lowBits(Width)))
      return "out of range number";
    D.Value = (Negative ? -Magnitude : Magnitude) & lowBits(Width);
    return {};
  }

  static QuotingType mustQuote(StringRef) { return QuotingType::None; }
};

template <> struct llvm::yaml::ScalarTraits<Format> {
  static void output(const Format &Type, void *, raw_ostream &OS) {
    OS << Type.Name;
  }

  static StringRef input(StringRef Text, void *, Format &Type) {
    const Format *Found = Format::named(Text);
    if (!Found)
      return "unknown format; use one such as Int32, UInt32, Hex32 or Float32";
    Type = *Found;
    return {};
  }

  static QuotingType mustQuote(StringRef) { return QuotingType::None; }
};

template <> struct llvm::yaml::ScalarEnumerationTraits<Pattern> {
  static void enumeration(IO &IO, Pattern &V) {
    mapEnum(IO, V, {"Checker", "Bumps", "Sky", "White"});
  }
};

template <> struct llvm::yaml::MappingTraits<Extent> {
  static void mapping(IO &IO, Extent &E) {
    IO.mapRequired("Height", E.Height);
    IO.mapRequired("Width", E.Width);
    IO.mapRequired("Depth", E.Depth);
    IO.mapOptional("MipLevels", E.MipLevels, 1U);
    IO.mapOptional("SampleCount", E.SampleCount, 1U);
    if (!isPowerOf2_32(E.SampleCount) || E.SampleCount > 16)
      IO.setError("'SampleCount' is 1, 2, 4, 8 or 16");
    if (std::max({E.Width, E.Height, E.Depth}) > 65536 || E.MipLevels > 17)
      IO.setError("a texture has at most 65536 texels a side, and 17 levels");
  }
};

static void mapRows(yaml::IO &IO, std::vector<std::vector<Datum>> &Rows) {
  if (Rows.size() == 1)
    IO.mapRequired("Data", Rows.front());
  else
    IO.mapRequired("Data", Rows);
}

static void writeData(yaml::IO &IO, Buffer &B) {
  if (B.Counters.size() == 1)
    IO.mapRequired("Counter", B.Counters.front());
  else if (!B.Counters.empty())
    IO.mapRequired("Counters", B.Counters);
  std::vector<std::vector<Datum>> Rows(B.Data.size());
  for (auto [Index, Row] : enumerate(Rows))
    for (size_t I = 0; I < B.count(); ++I)
      Row.push_back({B.at(Index, I)});
  mapRows(IO, Rows);
}

static void readData(yaml::IO &IO, Buffer &B, uint32_t ArraySize) {
  std::optional<uint32_t> Counter;
  IO.mapOptional("Counter", Counter);
  IO.mapOptional("Counters", B.Counters);
  if (Counter)
    B.Counters.assign(ArraySize, *Counter);
  if (!B.Counters.empty() && B.Counters.size() != ArraySize)
    return IO.setError("'Counters' needs a value for each buffer of the array");

  uint64_t Size = 0;
  std::optional<Datum> Fill;
  IO.mapOptional("FillSize", Size);
  IO.mapOptional("FillValue", Fill);
  IO.mapOptional("Pattern", B.Shows);
  if (B.Shows && (B.Texture.Width == 0 || B.Channels > 4))
    return IO.setError("a 'Pattern' needs 'OutputProps', and 1 to 4 channels");
  if (Size == 0 && B.Texture.Width && !is_contained(IO.keys(), "Data"))
    Size = SaturatingMultiply(B.Texture.allTexels(/*Shrinks=*/false),
                              uint64_t{B.texelSize()});
  std::vector<std::vector<Datum>> Rows;
  if (Size == 0) {
    if (Fill)
      return IO.setError("'FillValue' specified without 'FillSize'");
    Rows.resize(ArraySize == 1 ? 1 : 0);
    mapRows(IO, Rows);
    if (Rows.size() != ArraySize)
      return IO.setError("Expected " + Twine(ArraySize) + " buffers, found " +
                         Twine(Rows.size()));
    if (any_of(Rows, [&](auto &Row) { return Row.size() != Rows[0].size(); }))
      return IO.setError("All buffers must have the same size.");
    Size = Rows[0].size() * B.Type.Size;
  }

  uint64_t &Total = static_cast<BufferContext *>(IO.getContext())->TotalBytes;
  // An empty block takes room too.
  Total += std::clamp<uint64_t>(Size, 64, MaxBufferBytes + 1) * ArraySize;
  if (Total > MaxBufferBytes)
    return IO.setError("the buffers exceed the limit of " +
                       Twine(MaxBufferBytes >> 20) + " MiB");
  B.Data.resize(ArraySize);
  for (auto [Index, Data] : enumerate(B.Data)) {
    Data.resize(Size);
    for (size_t I = 0; I < B.count() && (Fill || !Rows.empty()); ++I)
      Data.write(I * B.Type.Size, B.Type.Size,
                 Rows.empty() ? Fill->Value : Rows[Index][I].Value);
  }
}

void yaml::MappingTraits<Buffer>::mapping(IO &IO, Buffer &B) {
  auto ArraySize = static_cast<uint32_t>(B.Data.size());
  IO.mapRequired("Name", B.Name);
  IO.mapRequired("Format", B.Type);
  IO.mapOptional("Channels", B.Channels, 1U);
  IO.mapOptional("Stride", B.Stride, 0U);
  IO.mapOptional("ArraySize", ArraySize, 1U);
  auto &Context = *static_cast<BufferContext *>(IO.getContext());
  Context.Type = B.Type;
  if (!IO.outputting())
    IO.mapOptional("OutputProps", B.Texture);
  if (IO.outputting())
    writeData(IO, B);
  else if (B.Channels == 0 || B.Channels > 65536 || ArraySize == 0 ||
           ArraySize > 65536)
    IO.setError("'Channels' and 'ArraySize' must be from 1 to 65536");
  else
    readData(IO, B, ArraySize);
  if (IO.outputting() && (!Context.Exact || B.Texture.Width))
    IO.mapOptional("OutputProps", B.Texture);
}

void dxstep::exec::printYAML(raw_ostream &OS, Buffer &B) {
  BufferContext Context;
  yaml::Output Out(OS, &Context);
  Out << B;
}
