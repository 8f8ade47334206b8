#include "dxil/Metadata.h"
#include "dxil/Operands.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;

namespace {
enum EntryField : uint8_t {
  FunctionField,
  NameField,
  SignaturesField,
  PropertiesField = 4
};
} // namespace

static VersionTuple versionAt(const MDNode *N, unsigned I) {
  return VersionTuple(numberAt(N, I), numberAt(N, I + 1));
}

dxil::ModuleMetadataInfo dxstep::readTarget(const Module &M) {
  dxil::ModuleMetadataInfo Target;
  const Triple &TT = M.getTargetTriple();
  if (TT.isDXIL() && TT.isShaderModelOS()) {
    Target.ShaderModelVersion = TT.getOSVersion();
    Target.ShaderProfile = TT.getEnvironment();
    Target.DXILVersion = TT.getDXILVersion();
  }
  if (const MDNode *Model = firstNode(M, "dx.shaderModel")) {
    Target.ShaderModelVersion = versionAt(Model, 1);
    Target.ShaderProfile =
        StringSwitch<Triple::EnvironmentType>(textAt(Model, 0))
            .Case("ps", Triple::Pixel)
            .Case("vs", Triple::Vertex)
            .Case("gs", Triple::Geometry)
            .Case("hs", Triple::Hull)
            .Case("ds", Triple::Domain)
            .Case("cs", Triple::Compute)
            .Case("ms", Triple::Mesh)
            .Case("as", Triple::Amplification)
            .Default(Triple::Library);
  }
  if (const MDNode *Version = firstNode(M, "dx.version"))
    Target.DXILVersion = versionAt(Version, 0);
  if (const MDNode *Version = firstNode(M, "dx.valver"))
    Target.ValidatorVersion = versionAt(Version, 0);
  return Target;
}

bool dxstep::isLowered(const Module &M) { return any_of(M, isDXILOp); }

Triple::EnvironmentType dxstep::stageOf(const Function &F) {
  return Triple("", "", "", F.getFnAttribute("hlsl.shader").getValueAsString())
      .getEnvironment();
}

bool dxstep::isValidatorBefore(const Module &M, unsigned Minor) {
  const VersionTuple Version = versionAt(firstNode(M, "dx.valver"), 0);
  return Version.getMajor() != 0 && Version < VersionTuple(1, Minor);
}

bool dxstep::isFlagSet(const Module &M, StringRef Name) {
  return any_of(nodesOf(M, "llvm.module.flags"), [&](const MDNode *Flag) {
    return textAt(Flag, 1) == Name && numberAt(Flag, 2) != 0;
  });
}

bool dxstep::hasNativeLowPrecision(const Module &M) {
  return isFlagSet(M, "dx.nativelowprec");
}

bool dxstep::isUnoptimized(const Module &M) {
  return isFlagSet(M, "dx.disable_optimizations");
}

const MDNode *dxstep::findResourceLists(const Module &M) {
  return firstNode(M, "dx.resources");
}

std::vector<CBufferRecord> dxstep::readCBufferRecords(const Module &M) {
  std::vector<CBufferRecord> Records;
  for (const MDNode *Node : nodesOf(M, "hlsl.cbs")) {
    auto Global = [&](unsigned I) {
      return dyn_cast_or_null<GlobalVariable>(valueAt(Node, I));
    };
    Records.push_back({Node, Global(0), {}});
    for (unsigned I = 1; I < Node->getNumOperands(); ++I)
      Records.back().Members.push_back(Global(I));
  }
  return Records;
}

SmallVector<EntryRecord, 1> dxstep::readEntryRecords(const Module &M) {
  SmallVector<EntryRecord, 1> Records;
  if (NamedMDNode *List = M.getNamedMetadata("dx.entryPoints"))
    for (MDNode *Node : List->operands())
      Records.emplace_back(*Node);
  return Records;
}

Function *EntryRecord::function() const {
  return const_cast<Function *>(
      dyn_cast_or_null<Function>(valueAt(Node, FunctionField)));
}

StringRef EntryRecord::name() const { return textAt(Node, NameField); }

const Metadata *EntryRecord::signatures() const {
  return at(Node, SignaturesField);
}

const MDNode *EntryRecord::properties() const {
  return nodeAt(Node, PropertiesField);
}

const Metadata *EntryRecord::property(PropertyTag Tag) const {
  return at(properties(), findTag(properties(), to_underlying(Tag)));
}

uint64_t EntryRecord::number(PropertyTag Tag) const {
  return numberAt(properties(), findTag(properties(), to_underlying(Tag)));
}

Triple::EnvironmentType
EntryRecord::stage(Triple::EnvironmentType OfModule) const {
  if (OfModule != Triple::Library || !property(PropertyTag::Stage))
    return OfModule;
  const uint64_t Kind = number(PropertyTag::Stage);
  return Kind <= Triple::Amplification - Triple::Pixel
             ? Triple::EnvironmentType(Triple::Pixel + Kind)
             : Triple::UnknownEnvironment;
}

uint64_t EntryRecord::flags() const { return number(PropertyTag::Flags); }

static EntryRecord::Numbers readNumbers(const Metadata *Property) {
  EntryRecord::Numbers Found;
  const auto *List = dyn_cast_or_null<MDNode>(Property);
  for (unsigned I = 0; List && I < List->getNumOperands(); ++I)
    if (std::optional<uint64_t> Number = asNumber(valueAt(List, I)))
      Found.push_back(std::min<uint64_t>(*Number, UINT32_MAX));
  return Found;
}

EntryRecord::Numbers EntryRecord::threads() const {
  return readNumbers(property(PropertyTag::Threads));
}

EntryRecord::Numbers EntryRecord::waveSize() const {
  Numbers Range = readNumbers(property(PropertyTag::WaveRange));
  return Range.empty() ? readNumbers(property(PropertyTag::WaveSize)) : Range;
}

void EntryRecord::setSignatures(MDNode *Signatures) {
  Node->replaceOperandWith(SignaturesField, Signatures);
}

void EntryRecord::setProperty(PropertyTag Tag, Metadata *Value) {
  IRBuilder<> B(Node->getContext());
  SmallVector<Metadata *> Tags;
  const MDNode *Old = properties();
  for (unsigned I = 0; Old && I + 1 < Old->getNumOperands(); I += 2)
    if (numberAt(Old, I) != to_underlying(Tag))
      Tags.append({Old->getOperand(I), Old->getOperand(I + 1)});
  if (Value)
    Tags.insert(
        Tag == PropertyTag::Flags ? Tags.begin() : Tags.end(),
        {ConstantAsMetadata::get(B.getInt32(to_underlying(Tag))), Value});
  Node->replaceOperandWith(PropertiesField,
                           Tags.empty() ? nullptr
                                        : MDNode::get(B.getContext(), Tags));
}

void EntryRecord::setFlags(uint64_t Mask) {
  IRBuilder<> B(Node->getContext());
  setProperty(PropertyTag::Flags,
              Mask ? ConstantAsMetadata::get(B.getInt64(Mask)) : nullptr);
}
