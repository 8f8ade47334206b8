// The interpreter's commands. wasm-bindings/execute/types.ts describes their
// results.

#include "dxil/Placeholders.h"
#include "execute/Compare.h"
#include "execute/decode/Entry.h"
#include "execute/inputs/Defaults.h"
#include "execute/inputs/Results.h"
#include "inspect/Snapshot.h"
#include "support/Command.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace dxstep::exec;
using dxstep::CommandResult;
using dxstep::Host;
using dxstep::jsonText;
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
  dxstep::expandPreludeCalls((*Step)->module());
  auto Code = decode((*Step)->module(),
                     Inputs.Shaders.empty() ? "" : Inputs.Shaders[0].Entry);
  if (!Code)
    return Code.takeError();
  return Loaded{std::move(*Step), std::move(*Code)};
}

static Settings readSettings(const json::Object &Request, Host &H,
                             const Pipeline &Inputs) {
  Settings Asked;
  Asked.WaveSize = Request.getInteger("waveSize").value_or(Asked.WaveSize);
  Asked.Budget = std::clamp<int64_t>(
      Request.getInteger("budget").value_or(Asked.Budget), 0, MaxBudget);
  Asked.Container = H.readFile("container").value_or("");
  if (const json::Array *Id = Request.getArray("thread")) {
    Asked.Watched.emplace();
    for (auto [Axis, Given] : zip(*Asked.Watched, *Id))
      Axis = Given.getAsInteger().value_or(0);
  }
  // The compiler's choice of register, or else that of the inputs.
  for (const DescriptorSet &Set : Inputs.Sets)
    for (const Resource &R : Set.Resources)
      if (R.Binding)
        Asked.ImplicitRegisters[R.Name] = R.Binding->Number;
  if (const json::Object *Registers = Request.getObject("registers"))
    for (const auto &[Name, Number] : *Registers)
      Asked.ImplicitRegisters[Name] = Number.getAsInteger().value_or(0);
  Asked.TextureBuffers = dxstep::getStrings(Request, "textureBuffers");
  return Asked;
}

static json::Object placeOf(const Snapshot &Step, const Instruction *I) {
  json::Object Place{{"irLine", nullptr}, {"source", nullptr}};
  if (I && Step.irLine(*I))
    Place["irLine"] = Step.irLine(*I);
  if (auto Source = I ? Step.source(*I) : std::nullopt)
    Place["source"] = toJSON(*Source);
  return Place;
}

static json::Object describe(const Snapshot &Step, const Remark &R) {
  json::Object Out = placeOf(Step, R.At);
  Out["message"] = jsonText(R.Text);
  return Out;
}

static json::Object describe(const Snapshot &Step, const Access &A,
                             Pipeline &Inputs) {
  static constexpr StringLiteral Actions[] = {"load", "store", "atomic",
                                              "counter"};
  static constexpr StringLiteral Reaches[] = {"in bounds", "out of bounds",
                                              "unmapped"};
  // IR has no signs, so the buffer's format decides.
  const Buffer *B = Inputs.buffer(StringRef(A.Name).split('[').first);
  bool Signed = B && B->Type.Kind == Format::Signed;
  json::Array Values;
  for (auto [L, Value] : A.Values) {
    Format Type{"", Signed ? Format::Signed : Format::Unsigned, L.size()};
    if (L.Kind == Leaf::Float ||
        (B && B->Type.Kind == Format::Float && B->Type.Size == L.size()))
      Type.Kind = Format::Float;
    Values.push_back(Value.Marks & Undefined ? "undefined" : Type.print(Value));
  }
  json::Object Out = placeOf(Step, A.Source);
  Out["action"] = Actions[to_underlying(A.What)];
  Out["reach"] = Reaches[to_underlying(A.Found)];
  Out["resource"] = jsonText(A.Name);
  Out["register"] = A.At ? json::Value(A.At->str()) : nullptr;
  Out["offset"] = A.Offset < OutOfRange ? json::Value(A.Offset) : nullptr;
  Out["size"] = A.Size;
  Out["values"] = std::move(Values);
  return Out;
}

static json::Object describe(const Buffer &Before, const Buffer &After,
                             size_t Index, size_t MaxValues) {
  json::Array Old, New, Undefineds, Racys, Unmappeds;
  for (size_t I = 0; I < std::min(After.count(), MaxValues); ++I) {
    Cell Value = After.at(Index, I);
    Old.push_back(Before.Type.print(
        {Before.at(Index, I).Bits, After.Type.Size == 4 ? Value.Marks : 0U}));
    New.push_back(After.Type.print(
        {Value.Bits, After.Type.Size == 4 ? Value.Marks : 0U}));
    for (auto [List, Kind] : {std::pair(&Undefineds, Undefined),
                              {&Racys, Racy},
                              {&Unmappeds, Unmapped}})
      if (Value.Marks & Kind)
        List->push_back(I);
  }
  std::string Suffix = After.Data.size() > 1 ? "[" + utostr(Index) + "]" : "";
  return json::Object{
      {"name", jsonText(After.Name + Suffix)},
      {"format", After.Type.Name},
      {"count", After.count()},
      {"perElement", std::max(After.elementSize() / After.Type.Size, 1U)},
      {"counter",
       After.Counters.empty() ? json::Value(nullptr) : After.Counters[Index]},
      {"before", std::move(Old)},
      {"values", std::move(New)},
      {"undefined", std::move(Undefineds)},
      {"racy", std::move(Racys)},
      {"unmapped", std::move(Unmappeds)}};
}

/// The buffers that are bound. Their bytes go to the files "0", "1" and so on.
static json::Array describeBuffers(Host &H, Pipeline &Inputs, Outcome &Result,
                                   size_t MaxValues) {
  json::Array Out;
  SmallPtrSet<const Block *, 8> Seen;
  for (const auto &[At, D] : Result.Bound) {
    if (!D.Data || !Seen.insert(&D.Data->Data[D.ArrayIndex]).second)
      continue;
    H.writeFile(utostr(Out.size()),
                toStringRef(D.Data->Data[D.ArrayIndex].Bytes));
    json::Object Entry = describe(*Inputs.buffer(D.Data->Name), *D.Data,
                                  D.ArrayIndex, MaxValues);
    Entry["register"] = At.str();
    Entry["writable"] = D.Writable;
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
static json::Array checkResults(Pipeline &P, bool Print) {
  json::Array Out;
  bool Passed = true;
  for (const Expectation &E : P.Results) {
    std::optional<std::string> Mismatch = findMismatch(P, E);
    Out.push_back(
        json::Object{{"name", jsonText(E.Name)},
                     {"mismatch", Mismatch ? jsonText(*Mismatch) : nullptr}});
    Passed &= !Mismatch;
    if (Mismatch && Print)
      printFailure(errs(), P, E);
  }
  if (Passed && Print)
    printYAML(outs(), P);
  outs().flush();
  return Out;
}

static CommandResult execute(const json::Object &Request, Host &H) {
  static constexpr StringLiteral Endings[] = {"ok", "unsupported", "error",
                                              "limit"};
  auto Inputs = readPipeline(H.readFile("inputs").value_or(""));
  if (!Inputs)
    return Inputs.takeError();
  auto Shader = load(H, "step", *Inputs);
  if (!Shader)
    return Shader.takeError();
  auto Result = run(Shader->Code, *Inputs, readSettings(Request, H, *Inputs));
  if (!Result)
    return Result.takeError();

  const Snapshot &Step = *Shader->Step;
  json::Array Notes, Accesses, Buffers, Results;
  for (const auto &[Kind, Note] : Result->Notes)
    Notes.push_back(describe(Step, Note));
  for (const Access &A : Result->Accesses)
    Accesses.push_back(describe(Step, A, *Inputs));
  if (int64_t MaxValues = Request.getInteger("maxValues").value_or(0))
    Buffers = describeBuffers(H, *Inputs, *Result, MaxValues);
  if (Result->End == Ending::Finished)
    Results = checkResults(Result->After,
                           Request.getBoolean("print").value_or(false));

  json::Object Out = describe(Step, Result->Reason);
  Out["status"] = Endings[to_underlying(Result->End)];
  Out["threads"] = json::Array(Shader->Code.Threads);
  Out["groups"] = json::Array(Inputs->Dispatch.Groups);
  Out["waveSize"] = Result->WaveSize;
  Out["instructions"] = Result->Instructions;
  Out["branchedOnUndefined"] = (Result->Steered & Undefined) != 0;
  Out["digest"] = digest(Result->After);
  Out["notes"] = std::move(Notes);
  Out["buffers"] = std::move(Buffers);
  Out["results"] = std::move(Results);
  Out["accesses"] = std::move(Accesses);
  Out["moreAccesses"] = Result->MoreAccesses;
  return Out;
}

static CommandResult compareSteps(const json::Object &Request, Host &H) {
  static constexpr StringLiteral Causes[] = {"wrong", "rounding", "undefined",
                                             "race"};
  auto Inputs = readPipeline(H.readFile("inputs").value_or(""));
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
    return nullptr;
  const Difference &D = **Found;
  return json::Object{{"cause", Causes[D.Why]},
                      {"buffer", jsonText(D.Buffer)},
                      {"element", D.Element},
                      {"before", D.Before},
                      {"after", D.After}};
}

static CommandResult defaultInputs(const json::Object &, Host &H) {
  auto First = Snapshot::load(H, "first");
  if (!First)
    return First.takeError();
  auto Last = Snapshot::load(H, "last");
  if (!Last)
    return Last.takeError();
  return jsonText(makeDefaultInputs((*First)->module(), (*Last)->module()));
}

static const dxstep::RegisterCommand Execute("execute", execute);
static const dxstep::RegisterCommand Compare("compareResults", compareSteps);
static const dxstep::RegisterCommand Defaults("defaultInputs", defaultInputs);
