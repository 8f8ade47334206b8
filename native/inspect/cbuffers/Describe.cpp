// Explains a layout. Offsets come from the IR; the packing rules here only say
// why, or that the compiler did not follow them.

#include "inspect/cbuffers/Describe.h"
#include "support/Command.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep;
using Shape = Member::Shape;

namespace {
struct Placement {
  uint64_t Offset;
  const char *Rule;
  std::string Reason;
};
} // namespace

static std::string describeRepeat(const Member &Part) {
  if (Part.Is == Shape::Matrix)
    return formatv("A matrix is stored like an array of its {0} {1}: each "
                   "starts a row.",
                   Part.Count, Part.RowMajor ? "rows" : "columns");
  return formatv("An array starts a row, and so does each element: they are "
                 "{0} bytes apart. The last one is not padded.",
                 Part.stride());
}

/// Where the rules put \p Part after a member that ends at \p End.
static Placement placeByRules(const Member &Part, uint64_t End, bool First) {
  uint64_t NextRow = alignTo(End, RowBytes);
  if (Part.Is == Shape::Struct)
    return {NextRow, "struct",
            "A struct starts a row. It is not padded at its end."};
  if (Part.Is == Shape::Matrix && Part.Count == 1) {
    Placement Vector = placeByRules(Part.Parts[0], End, First);
    Vector.Reason.insert(
        0, "A matrix of one stored vector packs like that vector. ");
    return Vector;
  }
  if (Part.repeats())
    return {NextRow, Part.Is == Shape::Matrix ? "matrix" : "array",
            describeRepeat(Part)};
  if (First)
    return {End, "first", "The first member starts a row."};

  uint64_t Aligned = alignTo(End, std::max(Part.ScalarSize, 1U));
  if (End == NextRow)
    return {End, "follows", "The member before it filled its row."};
  if (Aligned == NextRow || Aligned % RowBytes + Part.Size > RowBytes)
    return {NextRow, "row",
            formatv("Its {0} bytes do not fit in the {1} left of the row, so "
                    "it starts the next one.",
                    Part.Size, NextRow - End)};
  if (Aligned != End)
    return {Aligned, "aligned",
            formatv("It is aligned to the size of its components, {0} bytes.",
                    Part.ScalarSize)};
  return {End, "follows",
          formatv("It fits in the {0} bytes left of the row.", NextRow - End)};
}

static void explain(const Member &Part, uint64_t End, bool First,
                    json::Object &Result) {
  Placement ByRules = placeByRules(Part, End, First);
  if (Part.Pinned) {
    ByRules = {Part.Offset, "packoffset",
               formatv("The source pins it to c{0}.{1}.",
                       Part.Offset / RowBytes,
                       "xyzw"[Part.Offset % RowBytes / 4])};
  } else if (ByRules.Offset != Part.Offset) {
    Result["expectedOffset"] = ByRules.Offset;
    ByRules = {Part.Offset, "irregular",
               formatv("Without a packoffset, DXC's rules put it at byte {0}: "
                       "{1}",
                       ByRules.Offset, ByRules.Reason)};
  }
  Result["rule"] = ByRules.Rule;
  Result["reason"] = std::move(ByRules.Reason);
}

static json::Array describeFields(ArrayRef<Member> Fields, uint64_t Start);

static json::Object describeType(const Member &Part) {
  static constexpr const char *Kinds[] = {"scalar", "vector", "matrix", "array",
                                          "struct"};
  json::Object Result{{"type", jsonText(Part.Type)},
                      {"kind", Kinds[to_underlying(Part.Is)]},
                      {"offset", Part.Offset},
                      {"size", Part.Size}};
  if (Part.Is == Shape::Struct)
    Result["members"] = describeFields(Part.Parts, Part.Offset);
  if (Part.Is == Shape::Matrix)
    Result["rowMajor"] = Part.RowMajor;
  if (Part.repeats()) {
    Result["count"] = Part.Count;
    Result["stride"] = Part.stride();
    Result["element"] = describeType(Part.Parts[0]);
  }
  return Result;
}

static json::Array describeFields(ArrayRef<Member> Fields, uint64_t Start) {
  json::Array Result;
  uint64_t End = Start;
  for (const Member &Field : Fields) {
    json::Object Entry = describeType(Field);
    Entry["name"] = jsonText(Field.Name);
    explain(Field, End, Result.empty(), Entry);
    if (Field.Line) {
      Entry["file"] = jsonText(Field.File);
      Entry["line"] = Field.Line;
    }
    Result.push_back(std::move(Entry));
    End = Field.end();
  }
  return Result;
}

static uint64_t countData(ArrayRef<Member> Parts) {
  uint64_t Bytes = 0;
  for (const Member &Part : Parts)
    Bytes += Part.Parts.empty()
                 ? Part.Size
                 : countData(Part.Parts) * (Part.repeats() ? Part.Count : 1);
  return Bytes;
}

static json::Value describeLoad(const CBufferLoad &Load, const Snapshot &Step) {
  json::Array Bytes;
  for (auto [Offset, Size] : Load.Bytes)
    Bytes.push_back(json::Object{{"offset", Offset}, {"size", Size}});
  json::Object Result{{"irLine", Step.irLine(*Load.I)},
                      {"name", jsonText(Load.I->getName())},
                      {"wholeRow", Load.WholeRow},
                      {"row", Load.Offset / RowBytes},
                      {"bytes", std::move(Bytes)}};
  if (Load.Stride)
    Result["indexed"] =
        json::Object{{"stride", Load.Stride}, {"count", Load.Count}};
  return Result;
}

json::Value dxstep::describeCBuffer(const CBufferLayout &Layout,
                                    ArrayRef<CBufferLoad> Loads,
                                    const Snapshot &Step) {
  json::Array Described;
  for (const CBufferLoad &Load : Loads)
    Described.push_back(describeLoad(Load, Step));
  uint64_t Rows = divideCeil(Layout.Size, RowBytes);
  uint64_t Data = std::min(countData(Layout.Members), Rows * RowBytes);
  return json::Object{{"name", jsonText(Layout.Name)},
                      {"size", Layout.Size},
                      {"rows", Rows},
                      {"wasted", Layout.Members.empty()
                                     ? json::Value(nullptr)
                                     : Rows * RowBytes - Data},
                      {"members", describeFields(Layout.Members, 0)},
                      {"loads", std::move(Described)}};
}
