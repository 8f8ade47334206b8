// Says what each part of a container is for, and what is in it.

#include "inspect/container/Parts.h"
#include "dxil/Resources.h"
#include "dxil/RootSignature.h"
#include "inspect/container/RuntimeData.h"
#include "llvm/ADT/Enum.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Object/DXContainer.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MD5.h"

using namespace llvm;
using namespace dxstep;

using Details = std::vector<std::string>;

static StringRef describePurpose(StringRef Name) {
  return StringSwitch<StringRef>(Name)
      .Case("DXIL", "The program, as LLVM 3.7 bitcode")
      .Case("ILDB", "The program with debug information")
      .Case("ILDN", "The name of the debug file")
      .Case("SFI0", "The optional features that the device must have")
      .Case("HASH", "A hash that identifies the program")
      .Case("ISG1", "The input signature")
      .Case("OSG1", "The output signature")
      .Case("PSG1", "The patch constant or primitive signature")
      .Case("PSV0", "What the runtime checks against the pipeline state")
      .Case("RTS0", "The root signature")
      .Case("STAT", "Reflection data and statistics")
      .Case("RDAT", "Runtime data on a library's functions and resources")
      .Case("VERS", "The version of the compiler")
      .Case("SRCI", "The source files and the options")
      .Case("PDBI", "Information for the debug file")
      .Case("PRIV", "The application's own data")
      .Cases({"SHEX", "SHDR"}, "A program of shader model 4 or 5")
      .Cases({"ISGN", "OSGN", "OSG5", "PCSG"},
             "A signature of shader model 4 or 5")
      .Case("RDEF", "The resources of a program of shader model 4 or 5")
      .Default("A part that dxstep does not know");
}

static Expected<Details> readProgram(const ContainerPart &Part) {
  Expected<Program> P = Program::read(Part);
  if (!P)
    return P.takeError();
  // LLVM's triples have no name for the node shaders that take this number.
  Triple::EnvironmentType Stage = dxbc::getShaderStage(P->Header.ShaderKind);
  return Details{formatv("{0}, shader model {1}.{2}",
                         Stage == Triple::RootSignature
                             ? "node"
                             : Triple::getEnvironmentTypeName(Stage),
                         unsigned(P->Header.getMajorVersion()),
                         unsigned(P->Header.getMinorVersion())),
                 formatv("{0} bytes of bitcode", P->Bitcode.size())};
}

static Expected<Details> readSignature(const ContainerPart &Part) {
  object::DirectX::Signature Signature;
  if (Error E = Signature.initialize(Part.Data))
    return std::move(E);
  Details Elements;
  for (const dxbc::ProgramSignatureElement &Element : Signature)
    Elements.push_back(formatv(
        "{0}{1}", Part.Data.substr(Element.NameOffset).split('\0').first,
        Element.Index));
  return Elements;
}

static std::optional<Program> findProgram(const Container &C) {
  const ContainerPart *Part = C.find("DXIL");
  return Part ? expectedToOptional(Program::read(*Part)) : std::nullopt;
}

static dxil::ResourceClass classOf(dxbc::PSV::ResourceType Type) {
  using dxbc::PSV::ResourceType;
  if (Type == ResourceType::Sampler)
    return dxil::ResourceClass::Sampler;
  if (Type == ResourceType::CBV)
    return dxil::ResourceClass::CBuffer;
  return Type < ResourceType::UAVTyped ? dxil::ResourceClass::SRV
                                       : dxil::ResourceClass::UAV;
}

static Expected<Details> readValidation(const Container &C,
                                        const ContainerPart &Part) {
  std::optional<Program> P = findProgram(C);
  if (!P)
    return Details{};
  object::DirectX::PSVRuntimeInfo Info(Part.Data);
  if (Error E = Info.parse(P->Header.ShaderKind))
    return std::move(E);
  if (Info.getResourceStride() < sizeof(dxbc::PSV::v0::ResourceBindInfo))
    return createStringError("its resource records are too short");
  Details Ranges;
  for (dxbc::PSV::v2::ResourceBindInfo Range : Info.getResources())
    Ranges.push_back(
        formatv("{0} {1}, space {2}",
                dxbc::PSV::getResourceTypes().toString(Range.Type),
                formatRegisters(classOf(Range.Type), Range.LowerBound,
                                Range.UpperBound),
                Range.Space));
  return Ranges;
}

static Expected<Details> readHash(const Container &C,
                                  const ContainerPart &Part) {
  dxbc::ShaderHash Hash;
  if (Part.Data.size() < sizeof(Hash))
    return createStringError("it is too short for a hash");
  memcpy(&Hash, Part.Data.data(), sizeof(Hash));
  std::optional<Program> P = findProgram(C);
  // With a flag set, it is a hash of the source or of the debug program.
  if (P && Hash.Flags == 0 && Hash.isPopulated() &&
      !equal(MD5::hash(arrayRefFromStringRef(P->Bitcode)), Hash.Digest))
    return createStringError("it is not the hash of the DXIL part's bitcode");
  return Details{toHex(Hash.Digest, /*LowerCase=*/true)};
}

static Expected<Details> readDetails(const Container &C,
                                     const ContainerPart &Part) {
  if (Part.Name == "DXIL" || Part.Name == "ILDB")
    return readProgram(Part);
  if (is_contained({"ISG1", "OSG1", "PSG1"}, Part.Name))
    return readSignature(Part);
  if (Part.Name == "PSV0")
    return readValidation(C, Part);
  if (Part.Name == "RDAT")
    return describeRuntimeData(Part.Data);
  if (Part.Name == "HASH")
    return readHash(C, Part);
  if (Part.Name == "SFI0") {
    if (std::optional<uint64_t> Features = C.features())
      return Details{"0x" + utohexstr(*Features, /*LowerCase=*/true)};
    return createStringError("it is too short for the feature flags");
  }
  if (Part.Name == "ILDN")
    return Details{Part.Data.substr(sizeof(dxbc::DebugNameHeader))
                       .split('\0')
                       .first.str()};
  if (Part.Name == "RTS0")
    if (Expected<RootSignature> Root = readRootSignature(Part.Data); !Root)
      return Root.takeError();
  return Details{};
}

Error dxstep::checkParts(const Container &C) {
  for (const ContainerPart &Part : C.Parts)
    if (Expected<Details> Read = readDetails(C, Part); !Read)
      return createStringError(
          "the container's " + Part.Name +
          " part is corrupt: " + toString(Read.takeError()));
  return Error::success();
}

api::ContainerTable dxstep::describeContainer(const Container &C) {
  api::ContainerTable Table{.Size = C.Header.FileSize};
  for (const ContainerPart &Part : C.Parts) {
    Expected<Details> Read = readDetails(C, Part);
    Table.Parts.push_back(
        {.Name = Part.Name.str(),
         .Offset = Part.Offset,
         .Size = Part.Data.size(),
         .Purpose = describePurpose(Part.Name).str(),
         .Details =
             Read ? *Read : Details{"Corrupt: " + toString(Read.takeError())}});
  }
  ArrayRef<uint8_t> Digest = C.Header.FileHash.Digest;
  if (any_of(Digest, [](uint8_t Byte) { return Byte != 0; }))
    Table.Digest = toHex(Digest, /*LowerCase=*/true);
  return Table;
}
