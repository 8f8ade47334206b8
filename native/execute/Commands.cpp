// The interpreter's commands.

#include "api/CompareResultsCommand.h"
#include "api/DefaultInputsCommand.h"
#include "api/ExecuteCommand.h"
#include "api/ExpectResultsCommand.h"
#include "execute/Accesses.h"
#include "execute/Compare.h"
#include "execute/debug/InstructionLog.h"
#include "execute/debug/VariableLog.h"
#include "execute/inputs/Expect.h"
#include "execute/inputs/Results.h"
#include "execute/scene/Controls.h"
#include "execute/scene/Defaults.h"
#include "execute/scene/Pictures.h"
#include "support/Command.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace dxstep::exec;
namespace api = dxstep::api;
using dxstep::Host;

static api::Note describe(const Loaded &Shader, const Remark &R) {
  return {Shader.placeOf(R.At), R.Text};
}

static api::BufferState describe(const Buffer &Before, const Buffer &After,
                                 size_t Index, size_t MaxValues) {
  std::string Suffix = After.Data.size() > 1 ? "[" + utostr(Index) + "]" : "";
  api::BufferState Out{.Name = After.Name + Suffix,
                       .Format = std::string(After.Type.Name),
                       .Count = After.count(),
                       .PerElement =
                           std::max(After.elementSize() / After.Type.Size, 1U)};
  if (!After.Counters.empty())
    Out.Counter = After.Counters[Index];
  for (size_t I = 0; I < std::min(After.count(), MaxValues); ++I) {
    Cell Value = After.at(Index, I);
    Out.Before.push_back(Before.Type.print(
        {Before.at(Index, I).Bits, After.Type.Size == 4 ? Value.Marks : 0U}));
    Out.Values.push_back(After.Type.print(
        {Value.Bits, After.Type.Size == 4 ? Value.Marks : 0U}));
    for (auto [List, Kind] : {std::pair(&Out.Undefined, Undefined),
                              {&Out.Racy, Racy},
                              {&Out.Unmapped, Unmapped}})
      if (Value.Marks & Kind)
        List->push_back(I);
  }
  return Out;
}

/// The targets, and the buffers that are bound. Their bytes go to the files
/// "0", "1" and so on.
static std::vector<api::BufferState> describeBuffers(Host &H, Pipeline &Inputs,
                                                     Outcome &Result,
                                                     ShaderStage Stage,
                                                     size_t MaxValues) {
  std::vector<api::BufferState> Out;
  SmallPtrSet<const Block *, 8> Seen;
  auto Add = [&](const Buffer &After, size_t Index, std::string Register,
                 bool Writable) {
    if (!Seen.insert(&After.Data[Index]).second)
      return;
    H.writeFile(utostr(Out.size()), toStringRef(After.Data[Index].Bytes));
    Out.push_back(describe(
        &After == &Result.Vertices ? After : *Inputs.buffer(After.Name), After,
        Index, MaxValues));
    Out.back().Register = std::move(Register);
    Out.back().Writable = Writable;
  };
  if (Stage == ShaderStage::Vertex && !Result.Vertices.Data.empty())
    Add(Result.Vertices, 0, "outputs", /*Writable=*/true);
  for (auto [Index, B] : enumerate(Result.After.targets()))
    Add(*B, 0,
        Index < Inputs.Draw->Targets.size() ? "SV_Target" + utostr(Index)
                                            : "SV_Depth",
        /*Writable=*/true);
  for (const Descriptors &Table : Result.Bound)
    for (const auto &[At, D] : Table)
      if (D.Data)
        Add(*D.Data, D.ArrayIndex, At.str(), D.Writable);
  return Out;
}

static std::string digest(const Outcome &Result) {
  SmallVector<uint64_t> Parts;
  for (const Buffer &B : Result.After.Buffers) {
    for (const Block &Data : B.Data)
      Parts.push_back(xxh3_64bits(Data.Bytes));
    append_range(Parts, B.Counters);
  }
  for (const Block &Data : Result.Vertices.Data)
    Parts.push_back(xxh3_64bits(Data.Bytes));
  return utohexstr(xxh3_64bits({reinterpret_cast<const uint8_t *>(Parts.data()),
                                Parts.size_in_bytes()}));
}

/// With \p Print, also writes what the suite's offloader would.
static std::vector<api::ExecutionResults> checkResults(Pipeline &P,
                                                       bool Print) {
  std::vector<api::ExecutionResults> Out;
  bool Passed = true;
  for (const Expectation &E : P.Results) {
    std::optional<std::string> Mismatch = findMismatch(P, E);
    Out.push_back({.Name = E.Name, .Mismatch = Mismatch});
    Passed &= !Mismatch;
    if (Mismatch && Print)
      printFailure(errs(), P, E);
  }
  if (Passed && Print)
    printYAML(outs(), P);
  outs().flush();
  return Out;
}

static void watch(const api::ExecuteRequest &Request, Loaded &Shader) {
  Settings &Own = Shader.Stages.front().Asked;
  if (Request.Thread)
    copy(*Request.Thread, Own.Watched.emplace().begin());
  if (Request.Vertex)
    Own.WatchedVertex = *Request.Vertex;
  for (Shading &Stage : Shader.Stages) {
    Stage.Asked.OnlyWatched = Request.Trace.has_value();
    if (Request.Pixel)
      copy(*Request.Pixel, Stage.Asked.WatchedPixel.emplace().begin());
  }
}

static api::DrawFacts describeDraw(const Outcome &Result,
                                   const Loaded &Shader) {
  using Fate = api::DrawFactsPixel;
  api::DrawFacts Out{.Vertices = Result.VertexCount};
  for (const Function *Entry : Shader.Entries)
    Out.Entries.push_back(Entry->getName().str());
  if (Result.After.Draw && Result.After.Draw->Model)
    Out.Mesh = static_cast<api::MeshName>(*Result.After.Draw->Model);
  if (Shader.Stages.front().Asked.WatchedPixel)
    Out.Pixel = !Result.Watched         ? Fate::Uncovered
                : Result.Watched->Lands ? Fate::Drawn
                                        : Fate::Dropped;
  if (Result.Watched)
    Out.NearestVertex = Result.Watched->NearestVertex;
  return Out;
}

static Expected<api::Execution> execute(const api::ExecuteRequest &Request,
                                        Host &H) {
  using Status = api::ExecutionStatus;
  static constexpr Status Endings[] = {Status::Ok, Status::Unsupported,
                                       Status::Error, Status::Limit};
  auto Inputs = readInputs(Request, H);
  if (!Inputs)
    return Inputs.takeError();
  InstructionLog Instructions;
  VariableLog Variables;
  Tracer *Log = nullptr;
  if (Request.Trace == api::TraceKind::Instructions)
    Log = &Instructions;
  else if (Request.Trace)
    Log = &Variables;
  auto Shader = load(Request, H, "step", Inputs->Shaders, Log);
  if (!Shader)
    return Shader.takeError();
  watch(Request, *Shader);
  auto Result = run(Shader->Stages, *Inputs);
  if (!Result)
    return Result.takeError();

  const Program &Code = *Shader->Code.front();
  api::Execution Out{describe(*Shader, Result->Reason)};
  for (const auto &[Kind, Note] : Result->Notes)
    Out.Notes.push_back(describe(*Shader, Note));
  ResourceTypes Types;
  if (Request.Bindings && Request.CBuffers)
    Types = {*Request.Bindings, *Request.CBuffers};
  Out.Accesses =
      describeAccesses(Result->Accesses, Types, [&](const Instruction *I) {
        return Shader->placeOf(I);
      });
  if (Log) {
    Instructions.describe(*Shader, Out.Accesses, Out.Trace.emplace());
    Out.Trace->Visits = std::move(Variables.Visits);
    Out.Trace->Truncated |= Variables.Truncated;
  }
  if (Request.Pictures) {
    Out.Pictures = describePictures(*Result, H);
    Out.Controls = listControls(*Inputs, Request);
  }
  if (int64_t MaxValues = Request.MaxValues.value_or(0))
    Out.Buffers = describeBuffers(H, *Inputs, *Result, Code.Stage, MaxValues);
  if (Result->End == Ending::Finished && (!Log || !Inputs->Draw))
    Out.Results = checkResults(Result->After, Request.Print);

  Out.Status = Endings[to_underlying(Result->End)];
  Out.Stage = static_cast<api::ExecutionStage>(Code.Stage);
  Out.Threads.fill(1);
  if (Code.Stage == ShaderStage::Compute)
    copy(Code.Threads, Out.Threads.begin());
  else
    Out.Draw = describeDraw(*Result, *Shader);
  copy(Inputs->Dispatch.Groups, Out.Groups.begin());
  Out.WaveSize = Result->WaveSize;
  Out.Instructions = Result->Instructions;
  Out.BranchedOnUndefined = (Result->Steered & Undefined) != 0;
  Out.Digest = digest(*Result);
  Out.MoreAccesses = Result->MoreAccesses;
  return Out;
}

static Expected<std::optional<api::ValueDifference>>
compareSteps(const api::ShaderRequest &Request, Host &H) {
  using Cause = api::ValueDifferenceCause;
  static constexpr Cause Causes[] = {Cause::Wrong, Cause::Rounding,
                                     Cause::Undefined, Cause::Race};
  auto Inputs = readInputs(Request, H);
  if (!Inputs)
    return Inputs.takeError();
  auto Before = load(Request, H, "before", Inputs->Shaders);
  if (!Before)
    return Before.takeError();
  auto After = load(Request, H, "after", Inputs->Shaders);
  if (!After)
    return After.takeError();
  auto Found = compare(Before->Stages, After->Stages, *Inputs);
  if (!Found)
    return Found.takeError();
  if (!*Found)
    return std::nullopt;
  const Difference &D = **Found;
  api::ValueDifference Out{.Cause = Causes[D.Why],
                           .Buffer = D.Buffer,
                           .Element = D.Element,
                           .Before = D.Before,
                           .After = D.After,
                           .Where = api::nonEmpty(D.Where)};
  if (D.Pixel)
    copy(*D.Pixel, Out.Pixel.emplace().begin());
  return Out;
}

static Expected<std::string> expectStep(const api::ShaderRequest &Request,
                                        Host &H) {
  auto Inputs = readInputs(Request, H);
  if (!Inputs)
    return Inputs.takeError();
  auto Shader = load(Request, H, "step", Inputs->Shaders);
  if (!Shader)
    return Shader.takeError();
  auto Result = run(Shader->Stages, *Inputs);
  if (!Result)
    return Result.takeError();
  if (Result->End != Ending::Finished)
    return createStringError(Result->Reason.Text);
  return expectResults(std::move(*Inputs), Result->After,
                       Shader->Entries.front()->getName());
}

static const dxstep::RegisterCommand<api::ExecuteCommand, execute> Execute;
static const dxstep::RegisterCommand<api::CompareResultsCommand, compareSteps>
    Compare;
static const dxstep::RegisterCommand<api::ExpectResultsCommand, expectStep>
    Expect;
static const dxstep::RegisterCommand<api::DefaultInputsCommand,
                                     makeDefaultInputs>
    Defaults;
