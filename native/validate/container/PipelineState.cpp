// PSV0 must say what the module says. The part that the module calls for is
// written, and both are read alike, as their tables may be in any order.

#include "dxil/Operands.h"
#include "dxil/Resources.h"
#include "dxil/SignatureParts.h"
#include "validate/container/Parts.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/DataExtractor.h"

using namespace llvm;
using namespace llvm::dxbc::PSV;
using namespace dxstep::operands;

namespace dxstep::validate {

namespace {
/// LLVM's reader trusts the sizes in the part, and knows no mesh shader's.
struct PipelineState {
  StringRef Info;
  SmallVector<StringRef> Resources;
  /// Each with its name and its indices in place of their offsets.
  std::vector<std::string> Elements;
  StringRef EntryName, Dependences;
  /// A name or an index that nothing refers to.
  std::string Unused;
};
} // namespace

template <typename T> static T copyOf(StringRef Bytes) {
  T Copy{};
  memcpy(static_cast<void *>(&Copy), Bytes.data(),
         std::min(sizeof(T), Bytes.size()));
  return Copy;
}

static SmallVector<StringRef>
readRecords(DataExtractor &In, DataExtractor::Cursor &At, uint32_t Count) {
  SmallVector<StringRef> Records;
  const uint32_t Size = Count ? In.getU32(At) : 0;
  while (Size && Records.size() < Count && At)
    Records.push_back(In.getBytes(At, Size));
  return Records;
}

static std::optional<PipelineState> readState(StringRef Part) {
  DataExtractor In(Part, /*IsLittleEndian=*/true);
  DataExtractor::Cursor At(0);
  PipelineState State;
  State.Info = In.getBytes(At, In.getU32(At));
  State.Resources = readRecords(In, At, In.getU32(At));
  const auto Info = copyOf<v3::RuntimeInfo>(State.Info);
  StringRef Names, Indices;
  SmallVector<StringRef> Elements;
  if (State.Info.size() >= sizeof(v1::RuntimeInfo)) {
    Names = In.getBytes(At, In.getU32(At));
    Indices = In.getBytes(At, uint64_t{4} * In.getU32(At));
    Elements = readRecords(In, At,
                           Info.SigInputElements + Info.SigOutputElements +
                               Info.SigPatchOrPrimElements);
  }
  State.Dependences = Part.substr(At.tell());
  if (errorToBool(At.takeError()) || Names.size() % 4 ||
      (!Names.empty() && Names.back()))
    return std::nullopt;

  BitVector UsedNames(Names.size()), UsedIndices(Indices.size() / 4);
  bool InRange = true;
  auto NameAt = [&](uint32_t Offset) {
    InRange &= Offset < Names.size();
    if (InRange)
      UsedNames.set(Offset);
    return Names.substr(Offset).split('\0').first;
  };
  for (StringRef Bytes : Elements) {
    const auto E = copyOf<v0::SignatureElement>(Bytes);
    const StringRef Name = NameAt(E.NameOffset);
    if (uint64_t{E.IndicesOffset} + E.Rows > UsedIndices.size())
      return std::nullopt;
    UsedIndices.set(E.IndicesOffset, E.IndicesOffset + E.Rows);
    State.Elements.push_back(
        (Bytes.substr(offsetof(v0::SignatureElement, Rows)) +
         Indices.substr(size_t{4} * E.IndicesOffset, size_t{4} * E.Rows) +
         (E.Kind == SemanticKind::Arbitrary ? Name : ""))
            .str());
  }
  if (State.Info.size() >= sizeof(v3::RuntimeInfo))
    State.EntryName = NameAt(Info.EntryNameOffset);

  if (int Index = UsedIndices.find_first_unset(); Index >= 0)
    State.Unused = "semantic index at " + std::to_string(Index);
  for (size_t I = 0; I < Names.size(); I = Names.find('\0', I) + 1)
    if (Names[I] && !UsedNames[I])
      State.Unused = "name " + Names.slice(I, Names.find('\0', I)).str();
  return InRange ? std::optional(std::move(State)) : std::nullopt;
}

static ResourceType typeOf(const Resource &R) {
  using enum ResourceType;
  using Kind = dxil::ResourceKind;
  const bool IsUAV = R.Class == dxil::ResourceClass::UAV;
  switch (R.Kind) {
  case Kind::Sampler:
    return Sampler;
  case Kind::CBuffer:
    return CBV;
  case Kind::StructuredBuffer:
    return !IsUAV      ? SRVStructured
           : R.Counter ? UAVStructuredWithCounter
                       : UAVStructured;
  case Kind::RawBuffer:
  case Kind::RTAccelerationStructure:
    return IsUAV ? UAVRaw : SRVRaw;
  default:
    return IsUAV ? UAVTyped : SRVTyped;
  }
}

/// The records of the resources that 64-bit atomics work on.
static std::set<const MDNode *> findWideAtomics(const Module &M) {
  std::optional<ResourceTable> Table;
  std::set<const MDNode *> Records;
  for (const Function &F : M) {
    if (!F.getName().starts_with("dx.op.atomic") ||
        !F.getReturnType()->isIntegerTy(64) || F.arg_size() < 2)
      continue;
    if (!Table)
      Table.emplace(M);
    for (const CallInst *Call : callsOf(F))
      for (const Resource *R : Table->trace(*Call->getArgOperand(1)))
        Records.insert(R->Record);
  }
  return Records;
}

static void addResources(const Module &M, ArrayRef<Resource> Resources,
                         mcdxbc::PSVRuntimeInfo &Part) {
  const std::set<const MDNode *> Wide = findWideAtomics(M);
  for (const Resource &R : Resources) {
    v2::ResourceBindInfo &Info = Part.Resources.emplace_back();
    Info.Type = typeOf(R);
    Info.Space = R.Space;
    Info.LowerBound = R.Register.value_or(UINT32_MAX);
    Info.UpperBound = R.Register ? R.lastRegister() : UINT32_MAX;
    Info.Kind = static_cast<ResourceKind>(R.Kind);
    Info.Flags.Bits.UsedByAtomic64 = Wide.contains(R.Record);
  }
}

/// Each validator wants the version of its own time. A module that names none
/// is for the first.
static unsigned versionFor(const Module &M) {
  if (!firstNode(M, "dx.valver"))
    return 0;
  return count_if(std::array{1, 6, 8, 10},
                  [&](unsigned Minor) { return !isValidatorBefore(M, Minor); });
}

static void compare(const PipelineState &Given, const PipelineState &Wanted,
                    ArrayRef<Resource> Resources, Findings &Found) {
  auto Expect = [&](bool Same, const Twine &What, Subject About = {}) {
    if (!Same)
      Found.add(Rule::ContainerContentMatches, std::move(About),
                "PSV0 has " + What + " wrong.");
    return Same;
  };
  auto Alike = [&](size_t Start, size_t End) {
    return Given.Info.slice(Start, End) == Wanted.Info.slice(Start, End);
  };
  if (Expect(Given.Resources.size() == Resources.size(),
             "the number of resources"))
    for (const auto &[Own, Other, R] :
         zip(Given.Resources, Wanted.Resources, Resources))
      Expect(Own == Other, "the record of " + R.label(), R);

  constexpr size_t Stage = sizeof(dxbc::PipelinePSVInfo),
                   Lanes = sizeof(v0::RuntimeInfo),
                   Counts = sizeof(v1::RuntimeInfo);
  Expect(Alike(0, Stage), "the properties of the stage");
  Expect(Alike(Stage, Lanes), "the wave size");
  Expect(Alike(Counts, sizeof(v2::RuntimeInfo)), "the number of threads");
  Expect(Given.EntryName == Wanted.EntryName, "the entry point's name");
  if (Expect(Alike(Lanes, Counts), "the stage or the size of a signature")) {
    Expect(Given.Elements == Wanted.Elements, "an element of a signature");
    Expect(Given.Dependences == Wanted.Dependences,
           "the dependence of outputs on inputs");
  }
}

void validatePipelineState(StringRef Part, const EntryRecord &Entry,
                           const Signatures &S, Findings &Found) {
  const std::optional<PipelineState> Given = readState(Part);
  if (!Given)
    return Found.add(Rule::ContainerContentInvalid, {}, "It is PSV0.");
  if (!Given->Unused.empty())
    Found.add(Rule::ContainerUnusedItemInTable, {},
              "It is the " + Given->Unused + " in PSV0.");

  const Module &M = *Entry.function()->getParent();
  const Triple::EnvironmentType Stage = readTarget(M).ShaderProfile;
  mcdxbc::PSVRuntimeInfo Derived;
  if (!describePipeline(Entry, S, Derived))
    return Found.add(Rule::ContainerContentMatches, {},
                     "dx.viewIdState does not fit the signatures of PSV0.");
  v3::RuntimeInfo &Info = Derived.BaseData;
  Info.MaximumWaveLaneCount = UINT32_MAX;
  if (Stage == Triple::Compute) {
    EntryRecord::Numbers Threads = Entry.threads(), Lanes = Entry.waveSize();
    Threads.resize(3);
    std::tie(Info.NumThreadsX, Info.NumThreadsY, Info.NumThreadsZ) =
        std::tie(Threads[0], Threads[1], Threads[2]);
    Lanes.resize(2);
    Info.MinimumWaveLaneCount = Lanes[0];
    if (Lanes[0])
      Info.MaximumWaveLaneCount = Lanes[1] ? Lanes[1] : Lanes[0];
  }
  std::vector<Resource> Resources = readResourceMetadata(M);
  std::ranges::stable_partition(Resources, [](const Resource &R) {
    return R.Class == dxil::ResourceClass::CBuffer ||
           R.Class == dxil::ResourceClass::Sampler;
  });
  addResources(M, Resources, Derived);

  const unsigned Version = versionFor(M);
  std::string Bytes;
  raw_string_ostream Out(Bytes);
  Derived.finalize(Stage, Version);
  Derived.write(Out, Version);
  const std::optional<PipelineState> Wanted = readState(Bytes);
  if (!Wanted)
    return;
  // Version 4 adds a word, which LLVM does not know.
  const size_t Size = Wanted->Info.size() + (Version == 4 ? 4 : 0);
  if (Given->Info.size() == Size)
    return compare(*Given, *Wanted, Resources, Found);
  Found.add(Rule::ContainerContentMatches, {},
            "PSV0 has a header of " + Twine(Given->Info.size()) +
                " bytes, and the validator version in dx.valver calls for " +
                Twine(Size) + ".");
}

} // namespace dxstep::validate
