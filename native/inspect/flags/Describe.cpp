// Puts a step's flags together. The masks are the metadata's once there is
// some, and LLVM's analysis's until then. Causes come from LLVM's rules where
// those set the flag, and from DXC's otherwise.

#include "inspect/flags/Describe.h"
#include "dxil/Operands.h"
#include "dxil/Placeholders.h"
#include "inspect/flags/Causes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;

static api::FlagMasks describeMasks(FlagMasks Masks) {
  return {.Module = "0x" + utohexstr(Masks.Module, /*LowerCase=*/true),
          .Features = "0x" + utohexstr(Masks.Features, /*LowerCase=*/true)};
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

static std::vector<Cause> findPlaceholderCauses(const Module &M) {
  std::vector<Cause> Causes;
  for (const Function &F : M)
    if (F.getName().starts_with(PlaceholderPrefix))
      for (auto Calls = callsOf(F); const CallInst *Call : reverse(Calls))
        addImpliedCauses(*Call, Causes);
  return Causes;
}

/// Adds dxstep's own operations to the causes of flags that LLVM sets anyway.
static void addPlaceholderCauses(const Module &M, AnalysedFlags &Analysed) {
  copy_if(findPlaceholderCauses(M), std::back_inserter(Analysed.Causes),
          [&](const Cause &C) { return Analysed.Combined.has(C.Of); });
}

static api::Flag describeSet(const FlagInfo &Info,
                             std::vector<api::FlagCause> Causes) {
  auto Bit = [](int Number) {
    return Number < 0 ? std::nullopt : std::optional(Number);
  };
  FlagNote Note = describeFlag(Info.ID);
  return {.Name = Info.Name,
          .Meaning = Note.Meaning,
          .ModuleBit = Bit(Info.ModuleBit),
          .FeatureBit = Bit(Info.FeatureBit),
          .Device = api::nonEmpty(Note.Device),
          .Causes = std::move(Causes)};
}

static std::vector<api::FlagsFunctions>
describeFunctions(const Module &M,
                  const MapVector<const Function *, FlagMasks> &Functions) {
  StringMap<uint64_t> Recorded;
  if (readTarget(M).ShaderProfile != Triple::Library)
    for (EntryRecord Entry : readEntryRecords(M))
      if (const Function *F = Entry.function())
        Recorded[F->getName()] = Entry.flags();

  std::vector<api::FlagsFunctions> Result;
  for (auto [F, Masks] : Functions) {
    if (auto Own = Recorded.find(F->getName()); Own != Recorded.end())
      Masks = FlagMasks::fromModule(Own->second);
    std::vector<std::string> Names;
    for (const FlagInfo &Info : allFlags())
      if (Masks.has(Info.ID))
        Names.push_back(Info.Name);
    Result.push_back({describeMasks(Masks), F->getName().str(), Names});
  }
  return Result;
}

static api::FlagsDXC compareWithDXC(FlagMasks Ours, CauseWriter &DXC) {
  using Compiler = api::FlagDifferenceSetBy;
  api::FlagsDXC Result{describeMasks(DXC.masks())};
  for (const FlagInfo &Info : allFlags()) {
    bool Theirs = DXC.masks().has(Info.ID);
    if (Theirs == Ours.has(Info.ID))
      continue;
    api::FlagDifference Entry{describeSet(Info, DXC.write(Info.ID))};
    Entry.SetBy = Theirs ? Compiler::DXC : Compiler::LLVM;
    Entry.Rule =
        std::string("DXC sets it when ") + describeFlag(Info.ID).DXCRule + ".";
    Result.Differences.push_back(std::move(Entry));
  }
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
  if (Lowered) {
    Others = applyDXCRules(Now.M, Now.Resources, Masks);
    // dxstep lowers its own operations a few steps after LLVM's.
    append_range(Others, findPlaceholderCauses(Now.M));
  } else if (Masks != Analysed.Combined) {
    Others = findExtensionCauses(Now, Masks);
  }
  CauseWriter DXC(Now, Declared, std::move(Others));

  std::vector<api::Flag> Set;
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
  Report.Flags = {describeMasks(Masks)};
  Report.Flags.From =
      Recorded ? api::FlagsFrom::Metadata : api::FlagsFrom::Analysis;
  Report.Flags.Set = std::move(Set);
  Report.Flags.Explained = describeMasks(Explained);
  Report.Flags.Functions = describeFunctions(Now.M, Analysed.Functions);
  if (Lowered && Early)
    Report.Flags.DXC = compareWithDXC(Masks, DXC);
  if (Early && LLVM.wantsSource())
    Report.WantedSources.push_back(Early->Index);
  if (DXC.wantsSource())
    Report.WantedSources.push_back(Now.Index);
  return Report;
}
