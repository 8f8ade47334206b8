// Compares the buffers that two programs leave.
//
// No fixed tolerance tells rounding from a mistake: a subtraction can magnify
// one unit in the last place at will, and a comparison can turn it into another
// branch. So both programs are run again with their inexact results rounded
// other ways, and a difference is rounding if it is within the spread of those.

#include "execute/Compare.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace dxstep::exec;

static constexpr uint32_t WaysToRound = 6;
/// Reordering a sum can cost more than the one place that is tried.
static constexpr double Margin = 4;
/// Bounds the memory for a buffer that differs everywhere.
static constexpr size_t MaxSuspects = 1 << 16;
/// Of a colour, or of 1 if that is more. Nobody can see it, and it spares a
/// picture the repeated runs.
static constexpr double Invisible = 1.0 / (1 << 14);

namespace {
/// A scalar that differs, for no reason that its marks give.
struct Suspect {
  size_t BufferIndex, ArrayIndex, Scalar;
  bool IsFloat;
  /// Of each program: its value, and how far rounding can move it.
  std::array<Cell, 2> Values;
  std::array<double, 2> Spread{};
};
} // namespace

static double distance(const Format &Type, bool IsFloat, Cell A, Cell B) {
  unsigned Width = Type.Size * 8;
  if (A.Bits == B.Bits)
    return 0;
  if (!IsFloat)
    return std::abs(static_cast<double>(SignExtend64(A.Bits - B.Bits, Width)));
  double Apart = std::abs(toDouble(A.Bits, Width) - toDouble(B.Bits, Width));
  return std::isnan(Apart) ? HUGE_VAL : Apart;
}

static std::string nameOf(const Buffer &B, size_t ArrayIndex) {
  return B.Data.size() > 1 ? B.Name + "[" + std::to_string(ArrayIndex) + "]"
                           : B.Name;
}

/// The outputs of a vertex shader come after the buffers.
static const Buffer &bufferAt(const Outcome &Of, size_t Index) {
  return Index < Of.After.Buffers.size() ? Of.After.Buffers[Index]
                                         : Of.Vertices;
}

static bool isTarget(const Outcome &Of, const Buffer &B) {
  const std::optional<DrawState> &Draw = Of.After.Draw;
  return Draw &&
         (is_contained(Draw->Targets, B.Name) || Draw->DepthBuffer == B.Name);
}

static Difference describe(const Outcome &Of, const Suspect &S,
                           Difference::Cause Why) {
  const Buffer &B = bufferAt(Of, S.BufferIndex);
  auto Print = [&](Cell Value) {
    return B.Type.print({Value.Bits, S.IsFloat ? HoldsFloat : 0U});
  };
  bool BecameUndefined = S.Values[1].Marks & ~S.Values[0].Marks & Undefined;
  Difference Found{.Why = Why,
                   .Buffer = nameOf(B, S.ArrayIndex),
                   .Element = S.Scalar,
                   .Before = Print(S.Values[0]),
                   .After = BecameUndefined ? "undefined" : Print(S.Values[1])};
  if (&B == &Of.Vertices) {
    const size_t Each = Of.VertexScalars.size();
    Found.Where = formatv("{0} of vertex {1}",
                          Of.VertexScalars[S.Scalar % Each], S.Scalar / Each);
  } else if (B.Texture.Width && B.Texture.Height) {
    const uint32_t Texel = S.Scalar / B.Channels;
    const uint32_t X = Texel % B.Texture.Width,
                   Y = Texel / B.Texture.Width % B.Texture.Height;
    Found.Pixel = std::array{X, Y};
    if (isTarget(Of, B))
      Found.Where =
          formatv("{0}.{1} at pixel {2}, {3}", B.Name,
                  StringRef("rgba").substr(S.Scalar % B.Channels, 1), X, Y);
  }
  return Found;
}

/// Only the earlier program's doubts count: a pass may not add any.
static Difference::Cause excuse(uint8_t Marks) {
  if (Marks & Undefined)
    return Difference::UndefinedValue;
  if (Marks & Racy)
    return Difference::Race;
  return Marks & NonFinite ? Difference::Rounding : Difference::Wrong;
}

namespace {
struct Survey {
  std::vector<Suspect> Suspects;
  std::optional<Difference> Excused, WrongCounter;

  void scan(const Pipeline &Inputs, const Outcome &Before, const Outcome &After,
            size_t Index, size_t ArrayIndex);
};
} // namespace

void Survey::scan(const Pipeline &Inputs, const Outcome &Before,
                  const Outcome &After, size_t Index, size_t ArrayIndex) {
  const Buffer &Old = bufferAt(Before, Index), &New = bufferAt(After, Index);
  const bool IsPicture = isTarget(Before, Old);
  for (size_t I = 0;
       I < std::min(Old.count(), New.count()) && Suspects.size() < MaxSuspects;
       ++I) {
    Cell A = Old.at(ArrayIndex, I), B = New.at(ArrayIndex, I);
    if (A.Bits == B.Bits)
      continue;
    bool IsFloat = Old.Type.Kind == Format::Float ||
                   (Old.Type.Size == 4 && (A.Marks | B.Marks) & HoldsFloat);
    Suspect S{Index, ArrayIndex, I, IsFloat, {A, B}};
    // What was not written has no marks, yet a doubtful branch may be why.
    bool Untouched =
        IsPicture ? !A.Bits
                  : &Old != &Before.Vertices &&
                        A.Bits == Inputs.Buffers[Index].at(ArrayIndex, I).Bits;
    Difference::Cause Why = excuse(A.Marks | (Untouched ? Before.Steered : 0));
    unsigned Width = Old.Type.Size * 8;
    if (Why == Difference::Wrong && IsFloat &&
        std::isnan(toDouble(A.Bits, Width)) &&
        std::isnan(toDouble(B.Bits, Width)))
      Why = Difference::Rounding;
    if (Why == Difference::Wrong && IsFloat && IsPicture &&
        distance(Old.Type, IsFloat, A, B) <
            Invisible * std::max(std::abs(toDouble(A.Bits, Width)), 1.0))
      Why = Difference::Rounding;
    if (Why == Difference::Wrong)
      Suspects.push_back(S);
    else if (!Excused)
      Excused = describe(Before, S, Why);
  }
  if (Old.Counters.empty() ||
      Old.Counters[ArrayIndex] == New.Counters[ArrayIndex])
    return;
  Difference Counter{excuse(Before.Steered),
                     nameOf(Old, ArrayIndex),
                     std::nullopt,
                     std::to_string(Old.Counters[ArrayIndex]),
                     std::to_string(New.Counters[ArrayIndex]),
                     "",
                     std::nullopt};
  auto &Kept = Counter.Why == Difference::Wrong ? WrongCounter : Excused;
  if (!Kept)
    Kept = Counter;
}

static Error measureSpread(std::vector<Shading> Stages, unsigned Side,
                           const Pipeline &Inputs,
                           std::vector<Suspect> &Suspects) {
  // Vertices are rounded otherwise only if it is they that differ.
  const bool OfVertices = Suspects.front().BufferIndex == Inputs.Buffers.size();
  for (uint32_t Way = 1; Way <= WaysToRound; ++Way) {
    for (Shading &Stage : Stages)
      if (OfVertices ? Stage.Code->Stage == ShaderStage::Vertex
                     : &Stage == &Stages.front())
        Stage.Asked.Rounding = Way;
    Expected<Outcome> Other = run(Stages, Inputs);
    if (!Other)
      return Other.takeError();
    if (Other->End != Ending::Finished || !Other->RoundedOtherwise)
      break;
    for (Suspect &S : Suspects) {
      const Buffer &B = bufferAt(*Other, S.BufferIndex);
      S.Spread[Side] =
          std::max(S.Spread[Side], distance(B.Type, S.IsFloat, S.Values[Side],
                                            B.at(S.ArrayIndex, S.Scalar)));
    }
  }
  return Error::success();
}

static Survey survey(const Outcome &Old, const Outcome &New,
                     const Pipeline &Inputs) {
  Survey Found;
  // A vertex that moves by a hair may take other pixels, so it alone is judged.
  if (!Old.Vertices.Data.empty() && !New.Vertices.Data.empty())
    Found.scan(Inputs, Old, New, Inputs.Buffers.size(), 0);
  if (Found.Excused || !Found.Suspects.empty())
    return Found;
  for (auto [Index, B] : enumerate(Inputs.Buffers))
    for (size_t ArrayIndex = 0; ArrayIndex < B.Data.size(); ++ArrayIndex)
      Found.scan(Inputs, Old, New, Index, ArrayIndex);
  return Found;
}

Expected<std::optional<Difference>>
dxstep::exec::compare(ArrayRef<Shading> Before, ArrayRef<Shading> After,
                      const Pipeline &Inputs) {
  Expected<Outcome> Old = run(Before, Inputs);
  if (!Old)
    return Old.takeError();
  Expected<Outcome> New = run(After, Inputs);
  if (!New)
    return New.takeError();
  for (const Outcome *Each : {&*Old, &*New})
    if (Each->End != Ending::Finished)
      return createStringError(Each->Reason.Text);
  Survey Found = survey(*Old, *New, Inputs);
  std::vector<Suspect> &Suspects = Found.Suspects;
  if (Suspects.empty())
    return Found.WrongCounter ? Found.WrongCounter : Found.Excused;
  if (Error E = joinErrors(measureSpread(Before, 0, Inputs, Suspects),
                           measureSpread(After, 1, Inputs, Suspects)))
    return E;
  for (const Suspect &S : Suspects) {
    double Allowed = (S.Spread[0] + S.Spread[1]) * (S.IsFloat ? Margin : 1);
    if (distance(bufferAt(*Old, S.BufferIndex).Type, S.IsFloat, S.Values[0],
                 S.Values[1]) > Allowed)
      return describe(*Old, S, Difference::Wrong);
  }
  if (Found.WrongCounter)
    return Found.WrongCounter;
  return describe(*Old, Suspects.front(), Difference::Rounding);
}
