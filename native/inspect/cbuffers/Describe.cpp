// Explains a layout. Offsets come from the IR; the packing rules here only say
// why, or that the compiler did not follow them.

#include "inspect/cbuffers/Describe.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep;
using api::PackingRule;
using Shape = Member::Shape;

namespace {
struct Placement {
  uint64_t Offset;
  PackingRule Rule;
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
    return {NextRow, PackingRule::Struct,
            "A struct starts a row. It is not padded at its end."};
  if (Part.Is == Shape::Matrix && Part.Count == 1) {
    Placement Vector = placeByRules(Part.Parts[0], End, First);
    Vector.Reason.insert(
        0, "A matrix of one stored vector packs like that vector. ");
    return Vector;
  }
  if (Part.repeats())
    return {NextRow,
            Part.Is == Shape::Matrix ? PackingRule::Matrix : PackingRule::Array,
            describeRepeat(Part)};
  if (First)
    return {End, PackingRule::First, "The first member starts a row."};

  uint64_t Aligned = alignTo(End, std::max(Part.ScalarSize, 1U));
  if (End == NextRow)
    return {End, PackingRule::Follows, "The member before it filled its row."};
  if (Aligned == NextRow || Aligned % RowBytes + Part.Size > RowBytes)
    return {NextRow, PackingRule::Row,
            formatv("Its {0} bytes do not fit in the {1} left of the row, so "
                    "it starts the next one.",
                    Part.Size, NextRow - End)};
  if (Aligned != End)
    return {Aligned, PackingRule::Aligned,
            formatv("It is aligned to the size of its components, {0} bytes.",
                    Part.ScalarSize)};
  return {End, PackingRule::Follows,
          formatv("It fits in the {0} bytes left of the row.", NextRow - End)};
}

/// Says why \p Part is where it is, outside a cbuffer.
static Placement placeNaturally(const Member &Part, uint64_t End, bool First) {
  if (Part.Offset > End)
    return {Part.Offset, PackingRule::Aligned,
            formatv("It is aligned to the size of its largest scalar, which "
                    "leaves {0} bytes free.",
                    Part.Offset - End)};
  if (First)
    return {Part.Offset, PackingRule::First, "It is the first member."};
  return {Part.Offset, PackingRule::Follows,
          "It follows the member before it: rows of 16 bytes play no part "
          "outside a cbuffer."};
}

static void explain(const Member &Part, uint64_t End, bool First, Packing Rules,
                    api::CBufferMember &Result) {
  Placement ByRules = Rules == Packing::Rows ? placeByRules(Part, End, First)
                                             : placeNaturally(Part, End, First);
  if (Part.Bits && Part.Bits->First) {
    ByRules = {Part.Offset, PackingRule::Follows,
               "It fits in the same word as the bit-field before it."};
  } else if (Part.Pinned) {
    ByRules = {Part.Offset, PackingRule::Packoffset,
               formatv("The source pins it to c{0}.{1}.",
                       Part.Offset / RowBytes,
                       "xyzw"[Part.Offset % RowBytes / 4])};
  } else if (ByRules.Offset != Part.Offset) {
    Result.ExpectedOffset = ByRules.Offset;
    ByRules = {Part.Offset, PackingRule::Irregular,
               formatv("Without a packoffset, DXC's rules put it at byte {0}: "
                       "{1}",
                       ByRules.Offset, ByRules.Reason)};
  }
  Result.Rule = ByRules.Rule;
  Result.Reason = std::move(ByRules.Reason);
}

static std::vector<api::CBufferMember>
describeFields(ArrayRef<Member> Fields, uint64_t Start, Packing Rules);

api::CBufferValue dxstep::describeValue(const Member &Part, Packing Rules) {
  api::CBufferValue Result{.Type = Part.Type, .Kind = Part.Is};
  Result.Offset = Part.Offset;
  Result.Size = Part.Size;
  if (Part.Is == Shape::Struct)
    Result.Members = describeFields(Part.Parts, Part.Offset, Rules);
  if (Part.ScalarSize) {
    Result.Scalar = Part.Numbers;
    Result.ScalarSize = Part.ScalarSize;
  }
  if (Part.Is == Shape::Matrix)
    Result.RowMajor = Part.RowMajor;
  if (Part.repeats()) {
    Result.Count = Part.Count;
    Result.Stride = Part.stride();
    Result.Element = std::make_shared<api::CBufferValue>(
        describeValue(Part.Parts[0], Rules));
  }
  return Result;
}

static std::vector<api::CBufferMember>
describeFields(ArrayRef<Member> Fields, uint64_t Start, Packing Rules) {
  std::vector<api::CBufferMember> Result;
  uint64_t End = Start;
  for (const Member &Field : Fields) {
    api::CBufferMember Entry{describeValue(Field, Rules), {}};
    Entry.Name = Field.Name;
    Entry.Bits = Field.Bits;
    explain(Field, End, Result.empty(), Rules, Entry);
    if (Field.Line) {
      Entry.File = Field.File;
      Entry.Line = Field.Line;
    }
    // A bit-field without a name only takes room.
    if (!Field.Bits || !Field.Name.empty())
      Result.push_back(std::move(Entry));
    if (!Field.Bits || Field.Bits->Width)
      End = Field.end();
  }
  return Result;
}

static uint64_t countData(ArrayRef<Member> Parts) {
  uint64_t Bytes = 0;
  for (const Member &Part : Parts)
    if (!Part.Bits || (!Part.Bits->First && Part.Bits->Width))
      Bytes += Part.Parts.empty()
                   ? Part.Size
                   : countData(Part.Parts) * (Part.repeats() ? Part.Count : 1);
  return Bytes;
}

static api::CBufferLoad describeLoad(const CBufferLoad &Load,
                                     const Snapshot &Step) {
  api::CBufferLoad Result{.IRLine = Step.irLine(*Load.I),
                          .Name = Load.I->getName().str(),
                          .Row = Load.Offset / RowBytes,
                          .WholeRow = Load.WholeRow};
  for (auto [Offset, Size] : Load.Bytes)
    Result.Bytes.push_back({.Offset = Offset, .Size = Size});
  if (Load.Stride)
    Result.Indexed = {.Stride = Load.Stride, .Count = Load.Count};
  return Result;
}

api::CBuffer dxstep::describeCBuffer(const CBufferLayout &Layout,
                                     ArrayRef<CBufferLoad> Loads,
                                     const Snapshot &Step, Packing Rules) {
  uint64_t Rows = divideCeil(Layout.Size, RowBytes);
  uint64_t Room = Rules == Packing::Rows ? Rows * RowBytes : Layout.Size;
  api::CBuffer Result{.Name = Layout.Name,
                      .Size = Layout.Size,
                      .Rows = Rows,
                      .Members = describeFields(Layout.Members, 0, Rules)};
  if (!Layout.Members.empty())
    Result.Wasted = Room - std::min(countData(Layout.Members), Room);
  for (const CBufferLoad &Load : Loads)
    Result.Loads.push_back(describeLoad(Load, Step));
  return Result;
}
