// A race shows only at its second access, too late to mark the first. Likewise
// it is known only at the end which triangle shows at a pixel. So a run that
// needs either is repeated, knowing what the first found.

#include "execute/Run.h"
#include "execute/draw/Rasterizer.h"

using namespace llvm;

namespace dxstep::exec {

static uint32_t chooseWaveSize(const Program &P, uint32_t Wanted) {
  if (!P.MinWave ||
      (Wanted >= P.MinWave && Wanted <= std::max(P.MinWave, P.MaxWave)))
    return Wanted;
  return P.PreferredWave ? P.PreferredWave : P.MinWave;
}

static void draw(std::deque<Machine> &Machines,
                 const std::optional<Hit> &Follows) {
  Machine *Vertex = nullptr, *Pixel = nullptr;
  for (Machine &M : Machines)
    (M.Code.Stage == ShaderStage::Vertex ? Vertex : Pixel) = &M;
  Machine &Last = Pixel ? *Pixel : *Vertex;
  Pipeline &P = Last.Result.After;
  if (P.targets().empty())
    return Last.stop(Ending::Error,
                     "the inputs need 'Bindings' with a 'RenderTarget'");
  Targets Onto(P);
  const Vertices Shaded =
      Vertex
          ? shadeVertices(*Vertex)
          : passVertices(Last, static_cast<double>(Onto.Width) / Onto.Height);
  if (!Last.stopped() && (!Last.Asked.OnlyWatched || Last.Asked.WatchedPixel))
    rasterize(Last, Shaded, Onto, Follows);
}

/// A resource has the compiler's register, or else that of the inputs.
static Settings withRegisters(Settings Asked, const Pipeline &Inputs) {
  for (const DescriptorSet &Set : Inputs.Sets)
    for (const Resource &R : Set.Resources)
      if (R.Binding)
        Asked.ImplicitRegisters.try_emplace(R.Name, R.Binding->Number);
  return Asked;
}

Expected<Outcome> run(ArrayRef<Shading> Stages, const Pipeline &Inputs) {
  const Shading &Own = Stages.front();
  const uint32_t WaveSize = chooseWaveSize(*Own.Code, Own.Asked.WaveSize);
  if (!isPowerOf2_32(WaveSize) || WaveSize < 4 || WaveSize > 128)
    return createStringError("the wave size must be 4, 8, 16, 32, 64 or 128");
  std::vector<Settings> Asked;
  for (const Shading &Stage : Stages)
    Asked.push_back(withRegisters(Stage.Asked, Inputs));

  std::vector<RaceMap> Races(Stages.size());
  std::optional<Hit> Follows;
  for (bool Repeat = false;; Repeat = true) {
    Outcome Result;
    Result.After = Inputs;
    Result.WaveSize = WaveSize;
    Result.Bound.resize(Stages.size());
    std::deque<Machine> Machines;
    for (size_t I = 0; I < Stages.size(); ++I) {
      const Settings &Given = Stages[I].Asked;
      if (Error E = bindDescriptors(Result.After, Given.Container,
                                    Given.ImplicitRegisters)
                        .moveInto(Result.Bound[I]))
        return E;
      Machines.emplace_back(*Stages[I].Code, Asked[I], Result, Result.Bound[I])
          .Mem.expectRaces(Races[I]);
      if (Given.Log)
        Given.Log->restart();
    }
    if (Own.Code->Stage == ShaderStage::Compute)
      Machines.front().dispatch();
    else
      draw(Machines,
           Own.Code->Stage == ShaderStage::Pixel ? Follows : std::nullopt);

    const bool Raced =
        Result.End == Ending::Finished &&
        any_of(Machines, [](const Machine &M) { return M.Mem.foundRace(); });
    if (Repeat || (!Raced && !Result.Watched))
      return Result;
    for (auto [Known, M] : zip(Races, Machines))
      Known = M.Mem.races();
    Follows = Result.Watched;
    if (Follows && Own.Code->Stage == ShaderStage::Vertex)
      Asked.front().WatchedVertex = Follows->NearestVertex;
  }
}

} // namespace dxstep::exec
