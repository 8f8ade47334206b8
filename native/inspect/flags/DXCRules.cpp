// The flags that DXC would give a lowered module, each with its cause. They
// explain a container from DXC, and show where LLVM's answer differs.

#include "inspect/bindings/Operands.h"
#include "inspect/flags/Flags.h"
#include "support/Opcodes.h"
#include "llvm/BinaryFormat/DXContainer.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;
using namespace dxstep::opcodes;

namespace {
/// What DXC's rules ask about the resource behind a handle.
struct Handle {
  bool UAV = false;
  bool Bound = false;
  dxil::ResourceKind Kind = dxil::ResourceKind::Invalid;
  uint32_t Components = 0;

  bool isTyped() const {
    return Kind >= dxil::ResourceKind::Texture1D &&
           Kind <= dxil::ResourceKind::TypedBuffer;
  }
};

class DXCRules : public CauseList {
public:
  using CauseList::CauseList;
  void visitModule(FlagMasks Recorded);

private:
  void visitResource(const Resource &R);
  void visitSignature(const MDNode *Elements, bool Output);
  void visitTypes(const Instruction &I);
  void visitOperation(const CallInst &Call, uint64_t Opcode);
  void visitAccess(const CallInst &Call, uint64_t Opcode);
  void visitSample(const CallInst &Call, uint64_t Opcode);
  Handle readHandle(const Value *V) const;
};
} // namespace

static bool between(uint64_t Opcode, uint64_t First, uint64_t Last) {
  return First <= Opcode && Opcode <= Last;
}

Handle DXCRules::readHandle(const Value *V) const {
  Handle Result;
  if (!V)
    return Result;
  if (auto Found = Resources.trace(*V); !Found.empty()) {
    const Resource &R = *Found.front();
    Result = {R.Class == dxil::ResourceClass::UAV, true, R.Kind, R.Components};
  }
  if (opcodeOf(*V) != AnnotateHandle)
    return Result;
  const auto *Words =
      dyn_cast_or_null<ConstantStruct>(argAt(*cast<CallInst>(V), 2));
  if (!Words || Words->getNumOperands() != 2)
    return Result;
  uint64_t Basics = asNumber(Words->getOperand(0)).value_or(0);
  Result.Kind = dxil::ResourceKind(Basics & 0xFF);
  Result.UAV = Basics >> 12 & 1;
  Result.Components = asNumber(Words->getOperand(1)).value_or(0) >> 8 & 0xFF;
  return Result;
}

static bool hasVariableOffset(const CallInst &Call, unsigned First) {
  return any_of(seq(First, First + 3), [&](unsigned I) {
    return argAt(Call, I) && !isa<Constant>(argAt(Call, I));
  });
}

void DXCRules::visitSample(const CallInst &Call, uint64_t Opcode) {
  if (hasVariableOffset(Call, 7))
    add(Flag::AdvancedTextureOps, Call, "has an offset that is no constant");
  if (Opcode == SampleCmpGrad || Opcode == SampleCmpBias)
    add(Flag::SampleCmpWithGradientOrBias, Call, "is used");
  if (Opcode == SampleLevel || Opcode == SampleCmpLevelZero)
    return;
  const Value *Clamp = Call.getArgOperand(Call.arg_size() - 1);
  const auto *Fixed = dyn_cast<ConstantFP>(Clamp);
  if (!validatorBefore(8) &&
      (Fixed ? !Fixed->isZero() : !isa<UndefValue>(Clamp)))
    add(Flag::TiledResources, Call, "clamps the level of detail");
}

void DXCRules::visitAccess(const CallInst &Call, uint64_t Opcode) {
  if (Opcode == TextureLoad && hasVariableOffset(Call, 6))
    add(Flag::AdvancedTextureOps, Call, "has an offset that is no constant");
  Handle Of = readHandle(argAt(Call, 1));
  if (Opcode == TextureLoad || Opcode == BufferLoad) {
    if (Of.UAV && Target.ValidatorVersion == VersionTuple(1, 0))
      add(Flag::TypedUAVLoadAdditionalFormats, Call,
          "loads from a UAV, which is enough for validator 1.0");
    else if (Of.UAV && Of.isTyped() && Of.Components > 1)
      add(Flag::TypedUAVLoadAdditionalFormats, Call,
          "loads " + Twine(Of.Components) + " components from a typed UAV");
  } else if (Call.getType()->isIntegerTy(64)) {
    if (Of.isTyped())
      add(Flag::AtomicInt64OnTypedResource, Call,
          "is 64 bits wide, on a typed resource");
    if (!Of.Bound)
      add(Flag::AtomicInt64OnHeapResource, Call,
          "is 64 bits wide, on a resource from the heap");
  }
}

static std::optional<Flag> findFlagOfOpcode(uint64_t Opcode) {
  switch (Opcode) {
  case Msad:
    return Flag::DX11_1_ShaderExtensions;
  case CheckAccessFullyMapped:
    return Flag::TiledResources;
  case InnerCoverage:
    return Flag::InnerCoverage;
  case ViewID:
    return Flag::ViewID;
  case AllocateRayQuery:
  case AllocateRayQuery2:
  case GeometryIndex:
    return Flag::Raytracing_Tier_1_1;
  case SampleCmpLevel:
  case TextureGatherRaw:
  case TextureStoreSample:
    return Flag::AdvancedTextureOps;
  case StartVertexLocation:
  case StartInstanceLocation:
    return Flag::ExtendedCommandInfo;
  default:
    return std::nullopt;
  }
}

void DXCRules::visitOperation(const CallInst &Call, uint64_t Opcode) {
  if (std::optional<Flag> F = findFlagOfOpcode(Opcode))
    add(*F, Call, "is used");
  if (between(Opcode, WaveIsFirstLane, QuadOp) ||
      between(Opcode, WaveAllBitCount, WavePrefixBitCount) ||
      between(Opcode, WaveMatch, WaveMultiPrefixBitCount) || Opcode == QuadVote)
    add(Flag::WaveOps, Call, "is a wave or quad operation");
  if (Opcode == AttributeAtVertex && !validatorBefore(6))
    add(Flag::Barycentrics, Call, "is used");
  if (between(Opcode, WriteSamplerFeedback, WriteSamplerFeedbackGrad) &&
      !validatorBefore(9))
    add(Flag::SamplerFeedback, Call, "is used");
  if (Opcode == CreateHandleFromHeap)
    add(asNumber(argAt(Call, 2)) == 1U ? Flag::SamplerDescriptorHeapIndexing
                                       : Flag::ResourceDescriptorHeapIndexing,
        Call, "is used");
  if (Opcode == AnnotateHandle && promisesNoAlias() && !validatorBefore(8))
    if (Handle Of = readHandle(&Call); Of.UAV && !Of.Bound)
      add(Flag::ResMayNotAlias, Call, "gives a UAV from the heap");

  if (between(Opcode, Sample, SampleCmpLevelZero) ||
      between(Opcode, SampleCmpGrad, SampleCmpBias))
    visitSample(Call, Opcode);
  if (is_contained<uint64_t>(
          {TextureLoad, BufferLoad, AtomicBinOp, AtomicCompareExchange},
          Opcode))
    visitAccess(Call, Opcode);

  bool Derives =
      between(Opcode, DerivCoarseX, DerivFineY) ||
      is_contained<uint64_t>(
          {Sample, SampleBias, SampleCmp, SampleCmpBias, CalculateLOD}, Opcode);
  if (Derives &&
      is_contained({Triple::Mesh, Triple::Amplification}, Target.ShaderProfile))
    add(Flag::DerivativesInMeshAndAmpShaders, Call, "takes a derivative");
}

void DXCRules::visitTypes(const Instruction &I) {
  if (isa<ExtractElementInst, InsertElementInst>(I))
    return;
  SmallPtrSet<Type *, 4> Types{I.getType()};
  for (const Value *Operand : I.operand_values())
    Types.insert(Operand->getType());

  LLVMContext &Context = I.getContext();
  if (Types.contains(Type::getDoubleTy(Context))) {
    add(Flag::Doubles, I, "works on a double");
    if (dividesOrConverts(I) || opcodeOf(I) == Fma)
      add(Flag::DX11_1_DoubleExtensions, I, "works on a double");
  }
  if (Types.contains(Type::getHalfTy(Context)) ||
      Types.contains(Type::getInt16Ty(Context)))
    addLowPrecision(I);
  if (Types.contains(Type::getInt64Ty(Context))) {
    add(Flag::Int64Ops, I, "works on a 64-bit integer");
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
      add(Flag::AtomicInt64OnGroupShared, I, "is 64 bits wide");
  }
}

void DXCRules::visitSignature(const MDNode *Elements, bool Output) {
  using Kind = dxbc::PSV::SemanticKind;
  Triple::EnvironmentType Stage = Target.ShaderProfile;
  bool Tessellates = Stage == Triple::Hull || Stage == Triple::Domain;
  bool IndexCounts = Output ? Stage == Triple::Vertex || Tessellates
                            : Stage == Triple::Geometry ||
                                  (Tessellates && !validatorBefore(4));
  for (const MDNode *Element : nodesOf(Elements)) {
    auto Semantic = Kind(numberAt(Element, 3));
    auto Add = [&](Flag F) {
      add(F, Cause::Source::Signature,
          textAt(Element, 1) + (Output ? " is an output" : " is an input"));
    };
    if (IndexCounts && (Semantic == Kind::ViewPortArrayIndex ||
                        Semantic == Kind::RenderTargetArrayIndex))
      Add(Flag::ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer);
    else if (Semantic == Kind::ShadingRate)
      Add(Flag::ShadingRate);
    else if (Semantic == Kind::Barycentrics && !validatorBefore(6))
      Add(Flag::Barycentrics);
    else if (Output && Stage == Triple::Pixel && Semantic == Kind::StencilRef)
      Add(Flag::StencilRef);
    else if (Output && Stage == Triple::Pixel &&
             Semantic == Kind::InnerCoverage)
      Add(Flag::InnerCoverage);
  }
}

void DXCRules::visitResource(const Resource &R) {
  addIfRawOrStructured(R, nullptr);
  if (R.Class != dxil::ResourceClass::UAV)
    return;
  if (R.RasterizerOrdered)
    add(Flag::ROVs, R, "is rasterizer ordered");
  if (R.Kind == dxil::ResourceKind::Texture2DMS ||
      R.Kind == dxil::ResourceKind::Texture2DMSArray)
    add(Flag::WriteableMSAATextures, R, "is a multisampled UAV");
  if (promisesNoAlias() && !validatorBefore(8))
    add(Flag::ResMayNotAlias, R, "is a UAV, and -res-may-alias is not given");
}

void DXCRules::visitModule(FlagMasks Recorded) {
  // To DXC, a validator of version 0.0 is the newest.
  if (Target.ValidatorVersion.getMajor() == 0 && firstNode(M, "dx.valver"))
    Target.ValidatorVersion = VersionTuple(2, 0);
  addOptions(Recorded);
  Triple::EnvironmentType Stage = Target.ShaderProfile;
  addUAVs(validatorBefore(8)
              ? Stage != Triple::Compute && Stage != Triple::Pixel
              : isGeometryStage(Stage));
  for (const Resource &R : Resources.all())
    visitResource(R);
  for (const MDNode *Entry : nodesOf(M, "dx.entryPoints")) {
    visitSignature(nodeAt(nodeAt(Entry, 2), 0), /*Output=*/false);
    visitSignature(nodeAt(nodeAt(Entry, 2), 1), /*Output=*/true);
  }

  for (const Function &F : M) {
    for (const Instruction &I : instructions(F)) {
      std::optional<uint64_t> Opcode = opcodeOf(I);
      if (Opcode)
        visitOperation(cast<CallInst>(I), *Opcode);
      if (Opcode || !isa<CallInst>(I))
        visitTypes(I);
    }
  }
}

std::vector<Cause> dxstep::applyDXCRules(const Module &M,
                                         const ResourceTable &Resources,
                                         FlagMasks Recorded) {
  DXCRules Rules(M, Resources);
  Rules.visitModule(Recorded);
  return std::move(Rules.Causes);
}
