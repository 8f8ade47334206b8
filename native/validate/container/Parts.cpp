// Which parts a container must have and may have, and the small ones' content.

#include "validate/container/Parts.h"
#include "dxil/Flags.h"
#include "dxil/RuntimeData.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace dxstep::validate {

static bool belongs(StringRef Name, Triple::EnvironmentType Stage) {
  if (is_contained({"RDAT", "VERS"}, Name))
    return Stage == Triple::Library;
  if (is_contained({"ISG1", "OSG1", "PSV0", "RTS0"}, Name))
    return Stage != Triple::Library;
  if (Name == "PSG1")
    return is_contained({Triple::Hull, Triple::Domain, Triple::Mesh}, Stage);
  return is_contained(
      {"DXIL", "ILDB", "ILDN", "SFI0", "HASH", "STAT", "RDEF", "PRIV"}, Name);
}

static void checkList(const Container &C, Triple::EnvironmentType Stage,
                      Findings &Found) {
  StringSet<> Seen;
  for (const ContainerPart &Part : C.Parts) {
    if (!Seen.insert(Part.Name).second)
      Found.add(Rule::ContainerPartRepeated, {}, "It is " + Part.Name + ".");
    else if (!belongs(Part.Name, Stage))
      Found.add(Rule::ContainerPartInvalid, {}, "It is " + Part.Name + ".");
  }
  auto Need = [&](StringRef Name) {
    if (!Seen.contains(Name))
      Found.add(Rule::ContainerPartMissing, {}, "It is " + Name + ".");
  };
  if (Stage == Triple::Library)
    return Need("RDAT");
  for (StringRef Name : {"SFI0", "ISG1", "OSG1", "PSV0"})
    Need(Name);
}

static void checkVersion(const ContainerPart &Part, VersionTuple Wanted,
                         Findings &Found) {
  std::optional<Program> P = expectedToOptional(Program::read(Part));
  if (!P)
    return;
  const VersionTuple Given(P->Header.getMajorVersion(),
                           P->Header.getMinorVersion());
  if (Given != Wanted)
    Found.add(Rule::SmProgramVersion, {},
              "The " + Part.Name + " part says " + Given.getAsString() +
                  ", and the module " + Wanted.getAsString() + ".");
}

static void checkFeatures(const Container &C, const EntryRecord &Entry,
                          Findings &Found) {
  const uint64_t Wanted = FlagMasks::fromModule(Entry.flags()).Features;
  if (C.find("SFI0")->Data.size() != sizeof(Wanted))
    Found.add(Rule::ContainerPartMatches, {}, "SFI0 does not have 8 bytes.");
  else if (*C.features() != Wanted)
    Found.add(Rule::ContainerPartMatches, {},
              formatv("SFI0 has the features {0:x}, and the module's flags "
                      "call for {1:x}.",
                      *C.features(), Wanted));
}

static void checkRuntimeData(StringRef Part, const Module &M, Findings &Found) {
  auto Refuse = [&](const Twine &Why) {
    Found.add(Rule::ContainerPartMatches, {}, "In RDAT, " + Why + ".");
  };
  Expected<RuntimeData> Given = RuntimeData::read(Part);
  if (!Given)
    return Refuse(toString(Given.takeError()));
  if (Given->HasNodes)
    return;
  const RuntimeData Wanted = describeLibrary(M, Given->Subobjects);
  for (const RuntimeData::Export &F : Wanted.Functions)
    if (!is_contained(Given->Functions, F))
      return Refuse("the record of '" + F.PlainName + "' is missing or wrong");
  if (Wanted.Resources != Given->Resources)
    return Refuse("the resources are not those of the metadata");
  if (Wanted.write() != Part)
    Refuse("the records are not laid out as DXC's validator demands");
}

void validateParts(const Container &C, const Module &M, Findings &Found) {
  const dxil::ModuleMetadataInfo Target = readTarget(M);
  checkList(C, Target.ShaderProfile, Found);
  const auto Entries = readEntryRecords(M);
  // The module's own rules say so.
  if (Entries.empty())
    return;
  const std::optional<Signatures> S =
      Entries[0].function()
          ? expectedToOptional(readSignatures(Entries[0].signatures()))
          : std::nullopt;
  if (S && !S->PatchConstants.empty() && !C.find("PSG1"))
    Found.add(Rule::ContainerPartMissing, {}, "It is PSG1.");
  for (const ContainerPart &Part : C.Parts) {
    if (!belongs(Part.Name, Target.ShaderProfile) || &Part != C.find(Part.Name))
      continue;
    if (Part.Name == "DXIL" || Part.Name == "ILDB")
      checkVersion(Part, Target.ShaderModelVersion, Found);
    else if (Part.Name == "SFI0")
      checkFeatures(C, Entries[0], Found);
    else if (S && Part.Name.ends_with("SG1"))
      validateSignature(Part, Entries[0], *S, Found);
    else if (S && Part.Name == "PSV0")
      validatePipelineState(Part.Data, Entries[0], *S, Found);
    else if (Part.Name == "RDAT")
      checkRuntimeData(Part.Data, M, Found);
    else if (Part.Name == "RTS0")
      validateRootSignature(Part.Data, &M, Found);
    else if (Part.Name == "HASH" &&
             Part.Data.size() != sizeof(dxbc::ShaderHash))
      Found.add(Rule::ContainerPartInvalid, {}, "HASH does not have 20 bytes.");
  }
}

} // namespace dxstep::validate
