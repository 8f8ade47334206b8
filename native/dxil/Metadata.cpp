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

enum PropertyTag : uint8_t {
  FlagsTag = 0,
  ThreadsTag = 4,
  WaveSizeTag = 11,
  WaveRangeTag = 23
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

bool dxstep::isValidatorBefore(const Module &M, unsigned Minor) {
  const VersionTuple Version = versionAt(firstNode(M, "dx.valver"), 0);
  return Version.getMajor() != 0 && Version < VersionTuple(1, Minor);
}

bool dxstep::hasNativeLowPrecision(const Module &M) {
  const auto *Native = mdconst::dyn_extract_or_null<ConstantInt>(
      M.getModuleFlag("dx.nativelowprec"));
  return Native && !Native->isZero();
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

uint64_t EntryRecord::flags() const {
  return numberAt(properties(), findTag(properties(), FlagsTag));
}

static EntryRecord::Numbers readNumbers(const MDNode *Tags, PropertyTag Tag) {
  EntryRecord::Numbers Found;
  const MDNode *List = nodeAt(Tags, findTag(Tags, Tag));
  for (unsigned I = 0; List && I < List->getNumOperands(); ++I)
    if (std::optional<uint64_t> Number = asNumber(valueAt(List, I)))
      Found.push_back(std::min<uint64_t>(*Number, UINT32_MAX));
  return Found;
}

EntryRecord::Numbers EntryRecord::threads() const {
  return readNumbers(properties(), ThreadsTag);
}

EntryRecord::Numbers EntryRecord::waveSize() const {
  Numbers Range = readNumbers(properties(), WaveRangeTag);
  return Range.empty() ? readNumbers(properties(), WaveSizeTag) : Range;
}

void EntryRecord::setSignatures(MDNode *Signatures) {
  Node->replaceOperandWith(SignaturesField, Signatures);
}

void EntryRecord::setFlags(uint64_t Mask) {
  IRBuilder<> B(Node->getContext());
  SmallVector<Metadata *> Tags;
  if (Mask != 0)
    Tags = {ConstantAsMetadata::get(B.getInt32(FlagsTag)),
            ConstantAsMetadata::get(B.getInt64(Mask))};
  const MDNode *Old = properties();
  for (unsigned I = 0; Old && I + 1 < Old->getNumOperands(); I += 2)
    if (numberAt(Old, I) != FlagsTag)
      Tags.append({Old->getOperand(I), Old->getOperand(I + 1)});
  Node->replaceOperandWith(PropertiesField,
                           Tags.empty() ? nullptr
                                        : MDNode::get(B.getContext(), Tags));
}
