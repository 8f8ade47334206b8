// Puts a step's flags together. The masks are the metadata's once there is
// some, and LLVM's analysis's until then. Causes come from LLVM's rules where
// those set the flag, and from DXC's otherwise.

#include "inspect/flags/Describe.h"
#include "dxil/Operands.h"
#include "dxil/Placeholders.h"
#include "inspect/flags/Causes.h"
#include "support/Command.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;

static json::Object describeMasks(FlagMasks Masks) {
  return json::Object{
      {"module", "0x" + utohexstr(Masks.Module, /*LowerCase=*/true)},
      {"features", "0x" + utohexstr(Masks.Features, /*LowerCase=*/true)}};
}

static std::optional<FlagMasks> readRecorded(const Module &M) {
  const auto Entries = readEntryRecords(M);
  if (Entries.empty())
    return std::nullopt;
  uint64_t Bits = 0;
  for (EntryRecord Entry : Entries)
    Bits |= Entry.flags();
  FlagMasks Masks = FlagMasks::fromModule(Bits);
  const GlobalVariable *Part = M.getNamedGlobal("dx.sfi0");
  if (Part && Part->hasInitializer())
    Masks.Features = asNumber(Part->getInitializer()).value_or(Masks.Features);
  return Masks;
}

static void addImpliedCauses(const Instruction &I, std::vector<Cause> &Causes) {
  for (const ImpliedFlag &Implied : impliedFlags(I))
    Causes.push_back(
        {Implied.ID, Cause::Source::Instruction, Implied.Cause.str(), &I});
}

/// What explains the metadata of an extended run until it is lowered.
static std::vector<Cause> findExtensionCauses(const StepView &View,
                                              FlagMasks Recorded) {
  std::vector<Cause> Causes = applyDXCRules(View.M, View.Resources, Recorded);
  // The others of DXC's rules are for lowered code.
  erase_if(Causes, [](const Cause &C) {
    return C.From != Cause::Source::Option &&
           C.From != Cause::Source::Signature;
  });
  for (const Function &F : View.M)
    for (const Instruction &I : instructions(F))
      addImpliedCauses(I, Causes);
  return Causes;
}

/// Adds dxstep's own operations to the causes of flags that LLVM sets anyway.
static void addPlaceholderCauses(const Module &M, AnalysedFlags &Analysed) {
  std::vector<Cause> Causes;
  for (const Function &F : M)
    if (F.getName().starts_with(PlaceholderPrefix))
      for (auto Calls = callsOf(F); const CallInst *Call : reverse(Calls))
        addImpliedCauses(*Call, Causes);
  copy_if(Causes, std::back_inserter(Analysed.Causes),
          [&](const Cause &C) { return Analysed.Combined.has(C.Of); });
}

static json::Object describeSet(const FlagInfo &Info, json::Array Causes) {
  auto Bit = [](int Number) {
    return Number < 0 ? json::Value(nullptr) : Number;
  };
  FlagNote Note = describeFlag(Info.ID);
  return json::Object{
      {"name", Info.Name},
      {"meaning", Note.Meaning},
      {"moduleBit", Bit(Info.ModuleBit)},
      {"featureBit", Bit(Info.FeatureBit)},
      {"device", Note.Device ? json::Value(Note.Device) : nullptr},
      {"causes", std::move(Causes)}};
}

static json::Array
describeFunctions(const Module &M,
                  const MapVector<const Function *, FlagMasks> &Functions) {
  StringMap<uint64_t> Recorded;
  if (readTarget(M).ShaderProfile != Triple::Library)
    for (EntryRecord Entry : readEntryRecords(M))
      if (const Function *F = Entry.function())
        Recorded[F->getName()] = Entry.flags();

  json::Array Result;
  for (auto [F, Masks] : Functions) {
    if (auto Own = Recorded.find(F->getName()); Own != Recorded.end())
      Masks = FlagMasks::fromModule(Own->second);
    json::Array Names;
    for (const FlagInfo &Info : allFlags())
      if (Masks.has(Info.ID))
        Names.push_back(Info.Name);
    json::Object Entry = describeMasks(Masks);
    Entry["name"] = jsonText(F->getName());
    Entry["set"] = std::move(Names);
    Result.push_back(std::move(Entry));
  }
  return Result;
}

static json::Object compareWithDXC(FlagMasks Ours, CauseWriter &DXC) {
  json::Array Differences;
  for (const FlagInfo &Info : allFlags()) {
    bool Theirs = DXC.masks().has(Info.ID);
    if (Theirs == Ours.has(Info.ID))
      continue;
    json::Object Entry = describeSet(Info, DXC.write(Info.ID));
    Entry["setBy"] = Theirs ? "dxc" : "llvm";
    Entry["rule"] =
        std::string("DXC sets it when ") + describeFlag(Info.ID).DXCRule + ".";
    Differences.push_back(std::move(Entry));
  }
  json::Object Result = describeMasks(DXC.masks());
  Result["differences"] = std::move(Differences);
  return Result;
}

FlagsReport dxstep::describeFlags(const StepView &Now,
                                  const StepView *Unlowered,
                                  const DeclarationIndex &Declared,
                                  std::optional<uint64_t> Features) {
  bool Lowered = isLowered(Now.M);
  const StepView *Early = Lowered ? Unlowered : &Now;
  AnalysedFlags Analysed;
  if (Early) {
    Analysed = analyseFlags(Early->M, Early->Resources);
    addPlaceholderCauses(Early->M, Analysed);
  }
  std::optional<FlagMasks> Recorded = readRecorded(Now.M);
  FlagMasks Masks = Recorded.value_or(Analysed.Combined);
  Masks.Features = Features.value_or(Masks.Features);

  CauseWriter LLVM(Early ? *Early : Now, Declared, std::move(Analysed.Causes));
  std::vector<Cause> Others;
  if (Lowered)
    Others = applyDXCRules(Now.M, Now.Resources, Masks);
  else if (Masks != Analysed.Combined)
    Others = findExtensionCauses(Now, Masks);
  CauseWriter DXC(Now, Declared, std::move(Others));

  json::Array Set;
  FlagMasks Explained = LLVM.masks();
  for (const FlagInfo &Info : allFlags()) {
    if (!Masks.has(Info.ID))
      continue;
    CauseWriter &Rules = LLVM.masks().has(Info.ID) ? LLVM : DXC;
    if (Rules.masks().has(Info.ID))
      Explained.add(Info.ID);
    Set.push_back(describeSet(Info, Rules.write(Info.ID)));
  }

  if (!Early) {
    Analysed.Functions = DXC.functionMasks();
    for (FlagMasks &Own : make_second_range(Analysed.Functions))
      Own = FlagMasks::fromModule(Own.Module & Masks.Module);
  }
  FlagsReport Report;
  Report.Flags = describeMasks(Masks);
  Report.Flags["from"] = Recorded ? "metadata" : "analysis";
  Report.Flags["set"] = std::move(Set);
  Report.Flags["explained"] = describeMasks(Explained);
  Report.Flags["functions"] = describeFunctions(Now.M, Analysed.Functions);
  if (Lowered && Early)
    Report.Flags["dxc"] = compareWithDXC(Masks, DXC);
  if (Early && LLVM.wantsSource())
    Report.WantedSources.push_back(Early->Index);
  if (DXC.wantsSource())
    Report.WantedSources.push_back(Now.Index);
  return Report;
}
