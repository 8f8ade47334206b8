// Works out what each function of a lowered library needs: its resources, its
// features, the stages that may call it and the least shader model. DXC's
// validator does the same, and compares the result with the RDAT part.

#include "dxil/FlagCauses.h"
#include "dxil/Operands.h"
#include "dxil/Operations.h"
#include "dxil/RuntimeData.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;
using dxil::ResourceClass;
using Export = RuntimeData::Export;

/// Two features that only a function has. Its entry point decides what they
/// mean.
constexpr uint64_t UsesDerivatives = uint64_t{1} << 40;
constexpr uint64_t NeedsGroup = uint64_t{1} << 41;

static constexpr uint32_t bitOf(Triple::EnvironmentType Stage) {
  return 1U << (Stage - Triple::Pixel);
}
constexpr uint32_t NodeBit = bitOf(Triple::Amplification) << 1;
constexpr uint32_t GroupBits =
    bitOf(Triple::Compute) | bitOf(Triple::Mesh) | bitOf(Triple::Amplification);

static void needModel(Export &F, uint8_t Minor) {
  F.Minor = std::max(F.Minor, Minor);
}

static bool isBarrierOfGroup(const CallInst &Call, opcodes::Opcode Opcode) {
  constexpr uint64_t DeviceFence = 2, AllMemory = 15, GroupMemory = 2,
                     GroupSemantics = 3;
  const uint64_t First = asNumber(argAt(Call, 1)).value_or(0);
  if (Opcode == opcodes::Barrier)
    return First != DeviceFence;
  return (First != AllMemory && (First & GroupMemory)) ||
         (asNumber(argAt(Call, 2)).value_or(0) & GroupSemantics);
}

static void addBarrier(const CallInst &Call, const Operation &Op, Export &F) {
  constexpr uint64_t AllMemory = 15, NodeMemory = 12;
  const uint64_t Memory = asNumber(argAt(Call, 1)).value_or(0);
  if (Op.Opcode == opcodes::BarrierByMemoryType && Memory != AllMemory &&
      (Memory & NodeMemory)) {
    needModel(F, Op.MinorModel);
    F.Stages &= bitOf(Triple::Library) | NodeBit;
  }
  if (isBarrierOfGroup(Call, Op.Opcode)) {
    F.Features |= NeedsGroup;
    F.Stages &= bitOf(Triple::Library) | GroupBits | NodeBit;
  }
}

static void addOperation(const CallInst &Call, const Operation &Op, Export &F) {
  using namespace opcodes;
  const Module &M = *Call.getModule();
  F.Stages &= Op.Stages;
  // The linker can turn these into operations of shader model 6.0.
  const bool IsTranslated =
      is_contained({RawBufferLoad, RawBufferStore, CreateHandleForLib, QuadVote,
                    BarrierByMemoryType},
                   Op.Opcode) ||
      (is_contained({AnnotateHandle, CreateHandleFromBinding}, Op.Opcode) &&
       !isValidatorBefore(M, 7));
  if (!IsTranslated)
    needModel(F, Op.MinorModel);
  if (Op.isAtomic() && Call.getType()->isIntegerTy(64))
    needModel(F, 6);
  if (Op.Memory == Operation::Effect::Syncs && !isValidatorBefore(M, 5))
    addBarrier(Call, Op, F);
  if (Op.Needs == Operation::Lanes::Derives &&
      Op.Sets != Flag::SamplerFeedback) {
    F.Features |= UsesDerivatives;
    if (isValidatorBefore(M, 8))
      F.Stages &= ~GroupBits;
  }
}

static void addBody(const Function &Body, Export &F) {
  for (const Instruction &I : instructions(Body)) {
    if (const Operation *Op =
            findOperation(opcodeOf(I).value_or(opcodes::None)))
      addOperation(cast<CallInst>(I), *Op, F);
    else if (isa<CallInst>(I))
      continue;
    if (any_of(I.operand_values(), [](const Value *V) {
          return V->getType() == PointerType::get(V->getContext(), 3);
        }))
      F.Features |= NeedsGroup;
  }
}

/// What follows from the features, once those of the callees are known.
static void settleModel(Export &F, const Module &M) {
  constexpr std::pair<Flag, uint8_t> Models[] = {
      {Flag::ViewID, 1},
      {Flag::Barycentrics, 1},
      {Flag::NativeLowPrecision, 2},
      {Flag::ShadingRate, 4},
      {Flag::AtomicInt64OnGroupShared, 6},
      {Flag::AdvancedTextureOps, 7},
      {Flag::WriteableMSAATextures, 7}};
  const bool IsOld = isValidatorBefore(M, 8);
  for (auto [Feature, Minor] : Models)
    if (FlagMasks{0, F.Features}.has(Feature) && (!IsOld || Minor <= 2))
      needModel(F, Minor);
  if (IsOld)
    F.Features &= ~(UsesDerivatives | NeedsGroup);
}

static void addEntry(const EntryRecord &Entry, Export &F, const Module &M) {
  const Triple::EnvironmentType Stage = Entry.stage(Triple::Library);
  // Work graphs are not covered.
  if (Stage == Triple::UnknownEnvironment)
    return;
  F.Kind = Stage - Triple::Pixel;
  F.Stages &= bitOf(Stage);
  F.PayloadBytes = Entry.payloadBytes();
  F.AttributeBytes = Entry.attributeBytes();
  if (isValidatorBefore(M, 8))
    return;
  if (Stage >= Triple::RayGeneration)
    needModel(F, Stage <= Triple::Callable ? 3 : 5);
  if ((F.Features & UsesDerivatives) && (bitOf(Stage) & GroupBits)) {
    needModel(F, 6);
    FlagMasks Extra;
    if (Stage != Triple::Compute)
      Extra.add(Flag::DerivativesInMeshAndAmpShaders);
    F.Features |= Extra.Features;
  }
  if (const EntryRecord::Numbers Lanes = Entry.waveSize(); !Lanes.empty()) {
    const bool IsRange = Lanes.size() > 1 && Lanes[1] != 0;
    F.LeastLanes = Lanes[0];
    F.MostLanes = Lanes[IsRange];
    needModel(F, IsRange ? 8 : 6);
  }
}

/// The functions whose instructions use \p V, if only through constants.
static SmallSetVector<const Function *, 4> usersOf(const Value *V) {
  SmallSetVector<const Function *, 4> Found;
  for (const User *U : V->users())
    if (const auto *I = dyn_cast<Instruction>(U))
      Found.insert(I->getFunction());
    else if (isa<ConstantExpr>(U))
      Found.insert_range(usersOf(U));
  return Found;
}

static RuntimeData::Binding describe(const Resource &R) {
  using enum RuntimeData::Binding::Flag;
  const bool IsWide = any_of(R.Creations, [](const CallInst *Handle) {
    return any_of(Handle->users(), [](const User *Annotated) {
      return any_of(Annotated->users(), [](const User *Access) {
        const Operation *Op =
            findOperation(opcodeOf(*Access).value_or(opcodes::None));
        return Op && Op->isAtomic() && Access->getType()->isIntegerTy(64);
      });
    });
  });
  const uint32_t First = R.Register.value_or(UINT32_MAX);
  return {.Name = R.Name,
          .Class = R.Class,
          .Kind = R.Kind,
          .ID = R.RecordID,
          .Space = recordedSpace(R),
          .First = First,
          .Last = R.Count ? First + *R.Count - 1 : UINT32_MAX,
          .Flags = (R.GloballyCoherent ? GloballyCoherent : 0U) |
                   (R.Counter ? Counter : 0U) |
                   (R.RasterizerOrdered ? RasterizerOrdered : 0U) |
                   (IsWide && R.Count == 1U ? WideAtomics : 0U)};
}

using Exports = MapVector<const Function *, Export>;

static void addResources(const Module &M, RuntimeData &Data, Exports &All) {
  const std::vector<Resource> Resources = readResourceMetadata(M);
  for (ResourceClass Class : {ResourceClass::CBuffer, ResourceClass::Sampler,
                              ResourceClass::SRV, ResourceClass::UAV})
    for (const Resource &R : Resources) {
      if (R.Class != Class)
        continue;
      const auto *Symbol = dyn_cast_or_null<GlobalVariable>(
          R.Symbol ? R.Symbol->stripPointerCasts() : nullptr);
      if (Symbol)
        for (const Function *User : usersOf(Symbol))
          All[User].Resources.push_back(Data.Resources.size());
      Data.Resources.push_back(describe(R));
    }
}

static void addFeatures(const Module &M, Exports &All) {
  const ResourceTable Resources(M);
  const auto Entries = readEntryRecords(M);
  const FlagMasks Recorded{Entries.empty() ? 0 : Entries.front().flags()};
  for (const Cause &C : applyDXCRules(M, Resources, Recorded)) {
    FlagMasks Bits;
    Bits.add(C.Of);
    if (const Function *In = C.I ? C.I->getFunction() : C.Entry)
      All[In].Features |= Bits.Features;
    else if (C.Of == Flag::WriteableMSAATextures)
      for (const CallInst *Creation : C.R->Creations)
        All[Creation->getFunction()].Features |= Bits.Features;
  }
}

static void addCallees(Exports &All) {
  SetVector<const Function *> Changed(from_range, make_first_range(All));
  while (!Changed.empty()) {
    const Function *F = Changed.pop_back_val();
    for (const CallInst *Call : callsOf(*F)) {
      const Export &Callee = All[F];
      Export &Caller = All[Call->getFunction()];
      const std::tuple Before(Caller.Features, Caller.Stages, Caller.Minor);
      Caller.Features |= Callee.Features;
      Caller.Stages &= Callee.Stages;
      needModel(Caller, Callee.Minor);
      if (Before != std::tuple(Caller.Features, Caller.Stages, Caller.Minor))
        Changed.insert(Call->getFunction());
    }
  }
}

static bool needsSecondTier(const Subobject &S) {
  constexpr uint32_t AllowsAdditions = 4;
  const StringRef Type = Subobject::formOf(S.Kind)->Name;
  return Type == "RaytracingPipelineConfig1" ||
         (Type == "StateObjectConfig" && (S.Numbers[0] & AllowsAdditions));
}

RuntimeData dxstep::describeLibrary(const Module &M,
                                    ArrayRef<Subobject> Subobjects) {
  RuntimeData Data;
  Data.Subobjects = Subobjects;
  // These validators charge every function with what the subobjects need.
  FlagMasks Shared;
  if (!isValidatorBefore(M, 5) && isValidatorBefore(M, 8) &&
      any_of(Subobjects, needsSecondTier))
    Shared.add(Flag::Raytracing_Tier_1_1);
  Data.HasLanes = !isValidatorBefore(M, 8);
  const uint32_t KnownStages =
      (Data.HasLanes              ? NodeBit << 1
       : !isValidatorBefore(M, 5) ? NodeBit
                                  : bitOf(Triple::Mesh)) -
      1;
  Exports All;
  for (const Function &Body : M.getFunctionDefs()) {
    StringRef Plain = Body.getName();
    // Only DXC's own way of mangling is undone.
    if (Plain.consume_front("\1?"))
      Plain = Plain.split('@').first;
    addBody(Body, All[&Body] = {.Name = Body.getName().str(),
                                .PlainName = Plain.str(),
                                .Kind = Triple::Library - Triple::Pixel,
                                .Features = Shared.Features,
                                .Stages = KnownStages});
  }
  for (const Function &F : M) {
    if (!F.isDeclaration() || F.use_empty() || isDXILOp(F) ||
        F.getName().starts_with("llvm."))
      continue;
    Data.Imports.push_back(F.getName().str());
    for (const Function *User : usersOf(&F))
      All[User].Imports.push_back(Data.Imports.back());
  }
  addResources(M, Data, All);
  addFeatures(M, All);
  if (!isValidatorBefore(M, 8))
    addCallees(All);
  for (const EntryRecord &Entry : readEntryRecords(M))
    if (auto *Known = All.find(Entry.function()); Known != All.end())
      addEntry(Entry, Known->second, M);
  for (Export &F : make_second_range(All)) {
    settleModel(F, M);
    Data.Functions.push_back(std::move(F));
  }
  return Data;
}
