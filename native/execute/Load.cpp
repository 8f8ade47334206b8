// Chooses the entry points of a step, and decodes them.

#include "execute/Load.h"
#include "dxil/MinPrecision.h"
#include "dxil/Placeholders.h"
#include "execute/scene/Controls.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ValueHandle.h"

using namespace llvm;

namespace dxstep::exec {

/// Keeps the race detector's clock within 31 bits.
static constexpr int64_t MaxBudget = 2'000'000'000;

Expected<Pipeline> readInputs(const api::ShaderRequest &Request, Host &H) {
  Expected<Pipeline> Inputs = readPipeline(H.readFile("inputs").value_or(""));
  if (!Inputs)
    return Inputs;
  if (Error E = adjustInputs(*Inputs, Request, H))
    return E;
  // With one shader, a binding without a register can take the compiler's.
  if (Request.Registers && !Inputs->Draw)
    for (DescriptorSet &Set : Inputs->Sets)
      for (Resource &R : Set.Resources)
        if (R.Binding && Register::isSpare(R.Binding->Number) &&
            Request.Registers->contains(R.Name))
          R.Binding->Number = Request.Registers->at(R.Name);
  return Inputs;
}

static api::Place placeIn(const Snapshot &Step, const Instruction &I) {
  api::Place Place{.IRLine = api::nonZero(Step.irLine(I))};
  if (auto Source = Step.source(I))
    Place.Source = describePlace(*Source);
  return Place;
}

api::Place Loaded::placeOf(const Instruction *I) const {
  if (!I || I->getModule() != &Steps.front()->module())
    return {};
  return Expanded.empty() ? placeIn(*Steps.front(), *I) : Expanded.lookup(I);
}

/// Replaces the calls that only dxstep's later steps understand. A new
/// instruction may get the address of a deleted one, so all places are kept.
static void expand(const Snapshot &Step,
                   DenseMap<const Instruction *, api::Place> &Places) {
  Module &M = Step.module();
  if (!hasNarrowValues(M) && !hasPreludeCalls(M))
    return;
  std::deque<std::pair<WeakTrackingVH, api::Place>> Before;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      Before.emplace_back(&I, placeIn(Step, I));
  narrowValues(M);
  expandPreludeCalls(M);
  for (const auto &[Now, Place] : Before)
    if (const auto *I =
            dyn_cast_or_null<Instruction>(static_cast<Value *>(Now)))
      Places.try_emplace(I, Place);
}

static Expected<std::vector<EntryPoint>>
chooseEntries(const Module &M, ArrayRef<Shader> Wanted) {
  std::vector<EntryPoint> Found = findEntryPoints(M);
  if (Found.empty())
    return createStringError(
        "there is no compute shader to run, nor a vertex or "
        "pixel shader, and the interpreter runs no other stage");
  if (Found.size() > 1 && !Wanted.empty())
    erase_if(Found, [&](const EntryPoint &E) {
      return none_of(
          Wanted, [&](const Shader &S) { return S.Entry == E.F->getName(); });
    });
  if (Found.empty() ||
      (Found.size() > 1 && Found[1].Stage == ShaderStage::Compute))
    return createStringError(
        "there are several shaders: name one as the 'Entry' of the inputs");
  Found.erase(
      unique(Found, [](const EntryPoint &A,
                       const EntryPoint &B) { return A.Stage == B.Stage; }),
      Found.end());
  if (Found.front().Stage == ShaderStage::Compute)
    Found.erase(Found.begin() + 1, Found.end());
  return Found;
}

/// The last step has the signatures, which Clang's first IR lacks. It also
/// decides whether threads form squares, since dead code may not.
static Expected<Program> decodeWithLast(const EntryPoint &Entry, Host &H,
                                        StringRef LastName, bool Traced) {
  std::unique_ptr<Snapshot> Last;
  auto AtLast = [&] {
    Last = expectedToOptional(Snapshot::load(H, LastName)).value_or(nullptr);
    if (Last)
      for (const EntryPoint &Same : findEntryPoints(Last->module()))
        if (Same.F->getName() == Entry.F->getName())
          return Same;
    return Entry;
  };
  if (Entry.Stage != ShaderStage::Compute)
    return decode(Entry, AtLast(), Traced);
  Expected<Program> Code = decode(Entry, Entry, Traced);
  if (Code && Code->SquareQuads && Code->Threads[1] > 1) {
    const EntryPoint Final = AtLast();
    if (const auto Later = expectedToOptional(decode(Final, Final)))
      Code->SquareQuads = Later->SquareQuads;
  }
  return Code;
}

static Settings readSettings(const api::ShaderRequest &Request,
                             const api::ShaderRegisters &Own,
                             ShaderStage Stage) {
  Settings Asked;
  Asked.WaveSize = Request.WaveSize.value_or(Asked.WaveSize);
  const bool IsPicture = Stage != ShaderStage::Compute || Request.Size;
  Asked.Budget = std::clamp<int64_t>(
      Request.Budget.value_or(IsPicture ? MaxBudget : Asked.Budget), 0,
      MaxBudget);
  Asked.Coarse = std::clamp<int64_t>(Request.Coarse.value_or(1), 1, 64);
  if (Own.Registers)
    for (const auto &[Name, Number] : *Own.Registers)
      Asked.ImplicitRegisters[Name] = Number;
  Asked.TextureBuffers = Own.TextureBuffers.value_or(Asked.TextureBuffers);
  return Asked;
}

Expected<Loaded> load(const api::ShaderRequest &Request, Host &H,
                      StringRef Name, ArrayRef<Shader> Wanted, Tracer *Log) {
  Loaded Out;
  auto Add = [&](StringRef Step, const std::string &Prefix,
                 const api::ShaderRegisters &Own) -> Error {
    if (Error E = Snapshot::load(H, Step).moveInto(Out.Steps.emplace_back()))
      return E;
    DenseMap<const Instruction *, api::Place> Unused;
    expand(*Out.Steps.back(), Out.Stages.empty() ? Out.Expanded : Unused);
    auto Entries = chooseEntries(Out.Steps.back()->module(), Wanted);
    if (!Entries)
      return Entries.takeError();
    for (const EntryPoint &Entry : *Entries) {
      const bool IsOwn = Out.Stages.empty();
      if (!IsOwn &&
          (Out.Stages.size() > 1 || Entry.Stage == ShaderStage::Compute ||
           is_contained({ShaderStage::Compute, Entry.Stage},
                        Out.Code.front()->Stage)))
        return createStringError(
            "a draw takes one vertex shader and one pixel shader");
      Expected<Program> Code =
          decodeWithLast(Entry, H, Prefix + "last", IsOwn && Log);
      if (!Code)
        return Code.takeError();
      Settings Asked = readSettings(Request, Own, Entry.Stage);
      Asked.Container = H.readFile(Prefix + "container").value_or("");
      Asked.Log = IsOwn ? Log : nullptr;
      Out.Code.push_back(std::make_unique<Program>(std::move(*Code)));
      Out.Stages.push_back({Out.Code.back().get(), std::move(Asked)});
      Out.Entries.push_back(Entry.F);
    }
    return Error::success();
  };
  if (Error E = Add(Name, "", Request))
    return E;
  if (Request.Partner)
    if (Error E = Add("partner", "partner.", *Request.Partner))
      return E;
  return Out;
}

} // namespace dxstep::exec
