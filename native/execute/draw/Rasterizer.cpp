// Triangles are drawn in order, each in quads of 2 by 2 pixels, a row of quads
// at a time. A wave holds the quads of one triangle.

#include "execute/draw/Rasterizer.h"
#include "execute/draw/Meshes.h"
#include "execute/draw/Varyings.h"
#include "execute/machine/Texture.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace dxstep::exec {

namespace {
class Rasterizer {
public:
  Rasterizer(Machine &M, const Vertices &Shaded, Targets &Onto,
             const std::optional<Hit> &Follows);
  void drawTriangle(std::array<uint32_t, 3> Corners, uint32_t Number);

private:
  void drawPiece(const ScreenTriangle &Piece);
  void addQuad(uint32_t X, uint32_t Y);
  void shade();
  bool merge(unsigned Lane);
  void writeColors(unsigned Lane, size_t Index, uint8_t Marks);
  bool isWatched(const Fragment &F) const {
    return F.Writes && M.Asked.WatchedPixel == std::array{F.X, F.Y};
  }
  Cell depthAt(uint32_t X, uint32_t Y, unsigned Sample) const {
    return floatCell(Inputs.atSample(X, Y, Sample).Z);
  }
  Cell output(unsigned Port, unsigned Lane) {
    return (*W)[M.Code.FirstOutput + Port][Lane];
  }

  Machine &M;
  const Vertices &Shaded;
  Targets &Onto;
  const std::optional<Hit> &Follows;
  const DrawState &State;
  /// Absent without a pixel shader.
  std::optional<Wave> W;
  /// What is shown in its place.
  Ports Shown;
  Varyings Inputs;
  unsigned Position;
  SmallVector<unsigned> Clips, Culls;
  std::vector<Ports::Row> Colors;
  std::optional<unsigned> Depth, Mask;
  /// Hidden pixels need not be shaded.
  bool TestsFirst = true;
  /// Only the watched pixel's quad is drawn.
  bool Scissored = false;
  std::array<uint32_t, 3> Drawn{};
  uint64_t Pieces = 0;
};
} // namespace

/// A vertex shader's colour, or else its normal, or else any other output.
static Ports chooseShown(const Ports &Written) {
  std::optional<SignatureElement> Best;
  unsigned BestRank = 0;
  for (const Ports::Row &Row : Written.rows()) {
    const MeshField Field = fieldFor(Row);
    const unsigned Rank = Field == MeshField::Color    ? 3
                          : Field == MeshField::Normal ? 2
                                                       : 1;
    if (Row.Of.Kind == SemanticKind::Arbitrary && Row.isFloat() &&
        Rank > BestRank)
      std::tie(Best, BestRank) = std::pair(Row.Of, Rank);
  }
  return Ports(Best ? Signature{*Best} : Signature());
}

Rasterizer::Rasterizer(Machine &M, const Vertices &Shaded, Targets &Onto,
                       const std::optional<Hit> &Follows)
    : M(M), Shaded(Shaded), Onto(Onto), Follows(Follows),
      State(*M.Result.After.Draw), Shown(chooseShown(Shaded.Layout)),
      Inputs(M, M.Code.Stage == ShaderStage::Pixel ? M.Code.Inputs : Shown,
             Shaded.Layout),
      Position(Shaded.Layout.find("SV_Position").value_or(0)) {
  for (const Ports::Row &Row : Shaded.Layout.rows())
    for (unsigned Column = 0; Column < Row.Of.Columns; ++Column)
      if (Row.Of.Kind == SemanticKind::ClipDistance ||
          Row.Of.Kind == SemanticKind::CullDistance)
        (Row.Of.Kind == SemanticKind::ClipDistance ? Clips : Culls)
            .push_back(Row.Port + Column);
  Scissored = M.Asked.OnlyWatched && M.Asked.WatchedPixel &&
              !M.Code.HasWaveOperations && !M.Mem.hasWritable();
  if (M.Code.Stage != ShaderStage::Pixel)
    return;
  W.emplace(M, M.Result.WaveSize).Covered = &Inputs;
  for (const Ports::Row &Row : M.Code.Outputs.rows()) {
    if (Row.Of.Kind == SemanticKind::Target && Row.Index < Onto.Colors.size())
      Colors.push_back(Row);
    if (Row.Of.Kind == SemanticKind::Coverage)
      Mask = Row.Port;
    if (Row.Of.Kind >= SemanticKind::Depth &&
        Row.Of.Kind <= SemanticKind::DepthGreaterEqual)
      Depth = Row.Port;
  }
  TestsFirst = M.Code.EarlyDepth || (!Depth && !M.Mem.hasWritable());
}

void Rasterizer::drawTriangle(std::array<uint32_t, 3> Corners,
                              uint32_t Number) {
  Drawn = Corners;
  Inputs.Number = Number;
  std::array<Vector4, 3> Positions{};
  for (unsigned I = 0; I < 3; ++I) {
    Inputs.Corners[I] = Shaded[Corners[I]];
    for (unsigned Axis = 0; Axis < 4; ++Axis) {
      const Cell Value = Inputs.Corners[I][Position + Axis];
      Positions[I][Axis] = toDouble(Value.Bits, 32);
      M.Result.Steered |= Value.Marks;
    }
  }
  auto AtCorners = [&](unsigned Port) {
    auto Value = [&](unsigned I) {
      return toDouble(Inputs.Corners[I][Port].Bits, 32);
    };
    return Vector3{Value(0), Value(1), Value(2)};
  };
  for (unsigned Port : Culls)
    if (none_of(AtCorners(Port), [](double Distance) { return Distance >= 0; }))
      return;
  const auto Shape = clip(Positions, map_to_vector<2>(Clips, AtCorners));
  for (size_t I = 2; I < Shape.size() && !M.stopped(); ++I)
    drawPiece(ScreenTriangle({Shape[0], Shape[I - 1], Shape[I]}, Onto.Width,
                             Onto.Height));
}

void Rasterizer::drawPiece(const ScreenTriangle &Piece) {
  Inputs.IsFront = Piece.Clockwise != State.FrontCounterClockwise;
  if (Piece.isEmpty() ||
      State.Cull == (Inputs.IsFront ? Culling::Front : Culling::Back))
    return;
  Inputs.Piece = &Piece;
  ++Pieces;
  auto Span = [&](const std::array<int64_t, 3> &At, int64_t Size,
                  unsigned Axis) {
    int64_t First = std::max<int64_t>(*min_element(At) / Subpixels, 0);
    int64_t End = std::min(*max_element(At) / Subpixels + 1, Size);
    if (Scissored) {
      const int64_t Only = (*M.Asked.WatchedPixel)[Axis] & ~1U;
      First = std::max(First, Only);
      End = std::min(End, Only + 2);
    }
    return std::pair(First & ~int64_t{1}, End);
  };
  const auto [Left, Right] = Span(Piece.X, Onto.Width, 0);
  const auto [Top, Bottom] = Span(Piece.Y, Onto.Height, 1);
  for (int64_t Y = Top; Y < Bottom && !M.stopped(); Y += 2)
    for (int64_t X = Left; X < Right; X += 2)
      addQuad(X, Y);
  shade();
}

void Rasterizer::addQuad(uint32_t X, uint32_t Y) {
  M.spend(uint64_t{4} * Onto.Samples);
  std::array<Fragment, 4> Quad{};
  unsigned Any = 0;
  for (unsigned I = 0; I < 4; ++I) {
    Fragment &F = Quad[I] = {.X = X + I % 2, .Y = Y + I / 2};
    for (unsigned Sample = 0;
         Sample < Onto.Samples && F.X < Onto.Width && F.Y < Onto.Height;
         ++Sample) {
      const auto [DX, DY] = samplePosition(Onto.Samples, Sample);
      if (!Inputs.Piece->covers(F.X * Subpixels + (8 + DX) * (Subpixels / 16),
                                F.Y * Subpixels + (8 + DY) * (Subpixels / 16)))
        continue;
      F.Coverage |= 1U << Sample;
      if (TestsFirst) {
        const size_t Index = Onto.indexOf(F.X, F.Y, Sample);
        const Cell Z = depthAt(F.X, F.Y, Sample);
        if (!Onto.passes(Index, Z))
          continue;
        if (M.Code.EarlyDepth)
          Onto.writeDepth(Index, Z);
      }
      F.Writes |= 1U << Sample;
    }
    Any |= F.Writes;
  }
  for (unsigned Sample = 0; Sample < (Inputs.isPerSample() ? Onto.Samples : 1);
       ++Sample) {
    const unsigned Wanted = Inputs.isPerSample() ? 1U << Sample : ~0U;
    if (!(Any & Wanted))
      continue;
    for (Fragment F : Quad) {
      F.Writes &= Wanted;
      if (Inputs.isPerSample())
        F.Sample = Sample;
      Inputs.Lanes.push_back(F);
    }
    if (Inputs.Lanes.size() == M.Result.WaveSize)
      shade();
  }
}

void Rasterizer::shade() {
  if (W && !Inputs.Lanes.empty() && !M.stopped()) {
    M.Mem.startGroup();
    W->restart(Inputs.Lanes.size());
    for (auto [F, T] : zip(Inputs.Lanes, W->Threads)) {
      T.Helper = !F.Writes;
      T.Coverage = F.Writes ? F.Coverage : 0;
      T.Sample = F.Sample.value_or(0);
      T.Watched = Follows && isWatched(F) && Follows->Triangle == Pieces &&
                  Follows->Sample == T.Sample;
    }
    Inputs.fill(*W, M.Code.FirstInput);
    while (W->run())
      ;
  }
  for (auto [Lane, F] : enumerate(Inputs.Lanes)) {
    const bool Lands = F.Writes && !M.stopped() && merge(Lane);
    std::optional<Hit> &Found = M.Result.Watched;
    if (!isWatched(F) || (Found && Found->Lands && !Lands))
      continue;
    const Vector3 Shares = Inputs.atSample(F.X, F.Y, 0).Shares;
    Found = {Pieces, F.Sample.value_or(0),
             Drawn[max_element(Shares) - Shares.begin()], Lands};
  }
  Inputs.Lanes.clear();
}

/// Returns whether any of the lane's samples was written.
bool Rasterizer::merge(unsigned Lane) {
  const Fragment &F = Inputs.Lanes[Lane];
  if (W && W->Threads[Lane].Helper)
    return false;
  const uint64_t Samples = F.Writes & (Mask ? output(*Mask, Lane).Bits : ~0U);
  bool Lands = false;
  for (unsigned Sample = 0; Sample < Onto.Samples; ++Sample) {
    if (!(Samples >> Sample & 1))
      continue;
    const size_t Index = Onto.indexOf(F.X, F.Y, Sample);
    uint8_t Marks = W ? W->Threads[Lane].Steered : 0;
    if (!M.Code.EarlyDepth) {
      const Cell Z = Depth ? output(*Depth, Lane) : depthAt(F.X, F.Y, Sample);
      Marks |= Z.Marks;
      M.Result.Steered |= Z.Marks;
      if (!TestsFirst && !Onto.passes(Index, Z))
        continue;
      Onto.writeDepth(Index, {Z.Bits, Marks});
    }
    writeColors(Lane, Index, Marks);
    Lands = true;
  }
  return Lands;
}

void Rasterizer::writeColors(unsigned Lane, size_t Index, uint8_t Marks) {
  for (const Ports::Row &Row : Colors) {
    Buffer &To = *Onto.Colors[Row.Index];
    for (unsigned I = 0; I < std::min(Row.Of.Columns, To.Channels); ++I) {
      const Cell Value = output(Row.Port + I, Lane);
      Targets::write(To, Index, I, Cell(Value.Bits, Value.Marks | Marks));
    }
  }
  if (W || Onto.Colors.empty())
    return;
  // A direction goes from -1 to 1.
  const unsigned Columns = Shown.Size ? Shown.Elements.front().Columns : 0;
  const bool IsSigned =
      Columns == 3 &&
      !StringRef(Shown.Elements.front().Name).contains_insensitive("col");
  Buffer &To = *Onto.Colors.front();
  for (unsigned I = 0; I < To.Channels; ++I) {
    double Value = I == 3 || Columns == 0;
    if (I < std::min(Columns, 3U))
      Value = toDouble(Inputs.atCenter(Lane, I).Bits, 32);
    Targets::write(To, Index, I, floatCell(IsSigned ? (Value + 1) / 2 : Value));
  }
}

void rasterize(Machine &M, const Vertices &Shaded, Targets &Onto,
               const std::optional<Hit> &Follows) {
  const Topology Kind = M.Result.After.Draw->Primitives;
  if (Kind != Topology::TriangleList && Kind != Topology::TriangleStrip)
    return M.stop(Ending::Unsupported, "the interpreter draws only triangles");
  const std::optional<unsigned> Position = Shaded.Layout.find("SV_Position");
  if (!Position && M.Code.Stage == ShaderStage::Pixel)
    return M.stop(Ending::Error,
                  "the vertex shader does not write SV_Position");
  if (!Position)
    return M.note(Concern::Unbound,
                  "The shader has no SV_Position, so nothing is drawn.");
  if (!M.hasRoomFor(M.Result.WaveSize))
    return;
  for (uint32_t Vertex = 0; Vertex < Shaded.Count; ++Vertex) {
    auto At = [&](unsigned Axis) {
      return toDouble(Shaded[Vertex][*Position + Axis].Bits, 32);
    };
    M.Result.VerticesInView +=
        At(2) >= 0 &&
        std::max({std::abs(At(0)), std::abs(At(1)), At(2)}) <= At(3);
  }

  M.SampleCount = Onto.Samples;
  Rasterizer Screen(M, Shaded, Onto, Follows);
  const bool IsStrip = Kind == Topology::TriangleStrip;
  for (uint32_t Start = 0; Start < Shaded.Count; Start += Shaded.PerInstance)
    for (uint32_t Next = 0, Number = 0;
         Next + 2 < Shaded.PerInstance && !M.stopped();
         Next += IsStrip ? 1 : 3, ++Number) {
      // Every other triangle of a strip is turned round.
      const uint32_t First = Start + Next, Turned = IsStrip && Number % 2;
      Screen.drawTriangle({First, First + 1 + Turned, First + 2 - Turned},
                          Number);
    }
}

} // namespace dxstep::exec
