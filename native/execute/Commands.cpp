// The interpreter's commands.

#include "api/CompareResultsCommand.h"
#include "api/DefaultInputsCommand.h"
#include "api/ExecuteCommand.h"
#include "api/ExpectResultsCommand.h"
#include "dxil/MinPrecision.h"
#include "dxil/Placeholders.h"
#include "execute/Accesses.h"
#include "execute/Compare.h"
#include "execute/Defaults.h"
#include "execute/decode/Entry.h"
#include "execute/inputs/Expect.h"
#include "execute/inputs/Results.h"
#include "inspect/Snapshot.h"
#include "support/Command.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace dxstep::exec;
namespace api = dxstep::api;
using dxstep::Host;
using dxstep::Snapshot;

/// Keeps the race detector's clock within 31 bits.
static constexpr int64_t MaxBudget = 2'000'000'000;

namespace {
/// A step's IR, ready to run.
struct Loaded {
  std::unique_ptr<Snapshot> Step;
  Program Code;
};
} // namespace

static Expected<Loaded> load(Host &H, StringRef Name, const Pipeline &Inputs) {
  auto Step = Snapshot::load(H, Name);
  if (!Step)
    return Step.takeError();
  dxstep::narrowValues((*Step)->module());
  dxstep::expandPreludeCalls((*Step)->module());
  auto Code = decode((*Step)->module(),
                     Inputs.Shaders.empty() ? "" : Inputs.Shaders[0].Entry);
  if (!Code)
    return Code.takeError();
  return Loaded{std::move(*Step), std::move(*Code)};
}

/// A binding without a register takes the compiler's, if it chose one.
static Expected<Pipeline> readInputs(const api::ShaderRequest &Request,
                                     Host &H) {
  auto Inputs = readPipeline(H.readFile("inputs").value_or(""));
  if (!Inputs || !Request.Registers)
    return Inputs;
  for (DescriptorSet &Set : Inputs->Sets)
    for (Resource &R : Set.Resources)
      if (R.Binding && Register::isSpare(R.Binding->Number) &&
          Request.Registers->contains(R.Name))
        R.Binding->Number = Request.Registers->at(R.Name);
  return Inputs;
}

static Settings readSettings(const api::ShaderRequest &Request, Host &H,
                             const Pipeline &Inputs) {
  Settings Asked;
  Asked.WaveSize = Request.WaveSize.value_or(Asked.WaveSize);
  Asked.Budget =
      std::clamp<int64_t>(Request.Budget.value_or(Asked.Budget), 0, MaxBudget);
  Asked.Container = H.readFile("container").value_or("");
  // The compiler's choice of register, or else that of the inputs.
  for (const DescriptorSet &Set : Inputs.Sets)
    for (const Resource &R : Set.Resources)
      if (R.Binding)
        Asked.ImplicitRegisters[R.Name] = R.Binding->Number;
  if (Request.Registers)
    for (const auto &[Name, Number] : *Request.Registers)
      Asked.ImplicitRegisters[Name] = Number;
  Asked.TextureBuffers = Request.TextureBuffers.value_or(Asked.TextureBuffers);
  return Asked;
}

static api::Place placeOf(const Snapshot &Step, const Instruction *I) {
  api::Place Place{.IRLine = api::nonZero(I ? Step.irLine(*I) : 0)};
  if (auto Source = I ? Step.source(*I) : std::nullopt)
    Place.Source = describePlace(*Source);
  return Place;
}

static api::Note describe(const Snapshot &Step, const Remark &R) {
  return {placeOf(Step, R.At), R.Text};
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

/// The buffers that are bound. Their bytes go to the files "0", "1" and so on.
static std::vector<api::BufferState>
describeBuffers(Host &H, Pipeline &Inputs, Outcome &Result, size_t MaxValues) {
  std::vector<api::BufferState> Out;
  SmallPtrSet<const Block *, 8> Seen;
  for (const auto &[At, D] : Result.Bound) {
    if (!D.Data || !Seen.insert(&D.Data->Data[D.ArrayIndex]).second)
      continue;
    H.writeFile(utostr(Out.size()),
                toStringRef(D.Data->Data[D.ArrayIndex].Bytes));
    api::BufferState Entry = describe(*Inputs.buffer(D.Data->Name), *D.Data,
                                      D.ArrayIndex, MaxValues);
    Entry.Register = At.str();
    Entry.Writable = D.Writable;
    Out.push_back(std::move(Entry));
  }
  return Out;
}

static std::string digest(const Pipeline &P) {
  SmallVector<uint64_t> Parts;
  for (const Buffer &B : P.Buffers) {
    for (const Block &Data : B.Data)
      Parts.push_back(xxh3_64bits(Data.Bytes));
    append_range(Parts, B.Counters);
  }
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

static Expected<api::Execution> execute(const api::ExecuteRequest &Request,
                                        Host &H) {
  using Status = api::ExecutionStatus;
  static constexpr Status Endings[] = {Status::Ok, Status::Unsupported,
                                       Status::Error, Status::Limit};
  auto Inputs = readInputs(Request, H);
  if (!Inputs)
    return Inputs.takeError();
  auto Shader = load(H, "step", *Inputs);
  if (!Shader)
    return Shader.takeError();
  Settings Asked = readSettings(Request, H, *Inputs);
  if (Request.Thread)
    copy(*Request.Thread, Asked.Watched.emplace().begin());
  auto Result = run(Shader->Code, *Inputs, Asked);
  if (!Result)
    return Result.takeError();

  const Snapshot &Step = *Shader->Step;
  api::Execution Out{describe(Step, Result->Reason)};
  for (const auto &[Kind, Note] : Result->Notes)
    Out.Notes.push_back(describe(Step, Note));
  ResourceTypes Types;
  if (Request.Bindings && Request.CBuffers)
    Types = {*Request.Bindings, *Request.CBuffers};
  Out.Accesses =
      describeAccesses(Result->Accesses, Types,
                       [&](const Instruction *I) { return placeOf(Step, I); });
  if (int64_t MaxValues = Request.MaxValues.value_or(0))
    Out.Buffers = describeBuffers(H, *Inputs, *Result, MaxValues);
  if (Result->End == Ending::Finished)
    Out.Results = checkResults(Result->After, Request.Print);

  Out.Status = Endings[to_underlying(Result->End)];
  copy(Shader->Code.Threads, Out.Threads.begin());
  copy(Inputs->Dispatch.Groups, Out.Groups.begin());
  Out.WaveSize = Result->WaveSize;
  Out.Instructions = Result->Instructions;
  Out.BranchedOnUndefined = (Result->Steered & Undefined) != 0;
  Out.Digest = digest(Result->After);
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
  auto Before = load(H, "before", *Inputs);
  if (!Before)
    return Before.takeError();
  auto After = load(H, "after", *Inputs);
  if (!After)
    return After.takeError();
  auto Found = compare(Before->Code, After->Code, *Inputs,
                       readSettings(Request, H, *Inputs));
  if (!Found)
    return Found.takeError();
  if (!*Found)
    return std::nullopt;
  const Difference &D = **Found;
  return api::ValueDifference{.Cause = Causes[D.Why],
                              .Buffer = D.Buffer,
                              .Element = D.Element,
                              .Before = D.Before,
                              .After = D.After};
}

static Expected<std::string> expectStep(const api::ShaderRequest &Request,
                                        Host &H) {
  auto Inputs = readInputs(Request, H);
  if (!Inputs)
    return Inputs.takeError();
  auto Shader = load(H, "step", *Inputs);
  if (!Shader)
    return Shader.takeError();
  auto Result = run(Shader->Code, *Inputs, readSettings(Request, H, *Inputs));
  if (!Result)
    return Result.takeError();
  if (Result->End != Ending::Finished)
    return createStringError(Result->Reason.Text);
  return expectResults(std::move(*Inputs), Result->After,
                       findEntryPoints(Shader->Step->module())[0].F->getName());
}

static Expected<std::string> defaultInputs(const api::Empty &, Host &H) {
  auto First = Snapshot::load(H, "first");
  if (!First)
    return First.takeError();
  auto Last = Snapshot::load(H, "last");
  if (!Last)
    return Last.takeError();
  return makeDefaultInputs((*First)->module(), (*Last)->module());
}

static const dxstep::RegisterCommand<api::ExecuteCommand, execute> Execute;
static const dxstep::RegisterCommand<api::CompareResultsCommand, compareSteps>
    Compare;
static const dxstep::RegisterCommand<api::ExpectResultsCommand, expectStep>
    Expect;
static const dxstep::RegisterCommand<api::DefaultInputsCommand, defaultInputs>
    Defaults;
