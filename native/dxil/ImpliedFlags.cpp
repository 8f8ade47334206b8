// DXC's rules for the flags that LLVM's analysis leaves out, on IR that is not
// lowered yet. Some follow from an operation, some from a resource, and some
// from an element of a signature, used or not.

#include "dxil/AddressSpaces.h"
#include "dxil/Heap.h"
#include "dxil/Metadata.h"
#include "dxil/Operands.h"
#include "dxil/Placeholders.h"
#include "dxil/SystemValues.h"
#include "dxil/TexelOffsets.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxstep {

using Flags = SmallVector<ImpliedFlag, 2>;

static dxil::ResourceTypeInfo resourceOf(const Value *Handle) {
  return {cast<TargetExtType>(Handle->getType())};
}

static void checkClamp(const Instruction &I, const Value *Clamp, Flags &Found) {
  if (isValidatorBefore(*I.getModule(), 8))
    return;
  const auto *Fixed = dyn_cast<Constant>(Clamp);
  if (!Fixed || !(isa<UndefValue>(Fixed) || Fixed->isNullValue()))
    Found.push_back(
        {Flag::TiledResources, "a sample with a clamp on its level of detail"});
}

static StringRef explainUse(const Operation &Op) {
  switch (*Op.Sets) {
  case Flag::WaveOps:
    return "a wave or quad operation";
  case Flag::TiledResources:
    return "the status of an access is read";
  case Flag::AdvancedTextureOps:
    return "a texture operation of shader model 6.7";
  case Flag::SampleCmpWithGradientOrBias:
    return "a comparison sample with a gradient or a bias";
  case Flag::InnerCoverage:
    return "SV_InnerCoverage is read";
  case Flag::ViewID:
    return "SV_ViewID is read";
  case Flag::ExtendedCommandInfo:
    return "SV_StartVertexLocation or SV_StartInstanceLocation is read";
  default:
    return Op.Name;
  }
}

static void addUse(const Operation &Op, Flags &Found) {
  if (Op.Sets)
    Found.push_back({*Op.Sets, explainUse(Op)});
}

static ImpliedFlag heapFlag(bool OfSamplers) {
  if (OfSamplers)
    return {Flag::SamplerDescriptorHeapIndexing,
            "a sampler is taken from SamplerDescriptorHeap"};
  return {Flag::ResourceDescriptorHeapIndexing,
          "a resource is taken from ResourceDescriptorHeap"};
}

/// LLVM's analysis no longer sees a heap's resource once it has its true form.
static void addAnnotationFlags(const CallInst &Call, Flags &Found) {
  const Module &M = *Call.getModule();
  auto Given = HandleProperties::read(Call.getArgOperand(2));
  if (Given && Given->IsUAV && !isFlagSet(M, "dx.resmayalias") &&
      readTarget(M).DXILVersion >= VersionTuple(1, 7))
    Found.push_back({Flag::ResMayNotAlias,
                     "a UAV from the heap, and -res-may-alias is not given"});
}

static bool isFromHeap(const Value &Handle) {
  const auto *Cast = dyn_cast<IntrinsicInst>(&Handle);
  return isHeapBinding(Handle) ||
         (Cast && Cast->getIntrinsicID() == Intrinsic::dx_resource_casthandle);
}

static void addPlaceholderFlags(const CallInst &Call, const Operation &Op,
                                Flags &Found) {
  for (auto [Form, Arg] : zip(Op.operands(), drop_begin(Call.args())))
    if (Form.Name == "clamp" && Op.Result == Operation::Returns::Texel)
      checkClamp(Call, Arg, Found);
  if (Op.Sets != Flag::SamplerFeedback ||
      !isValidatorBefore(*Call.getModule(), 9))
    addUse(Op, Found);
  if (Op.Opcode == opcodes::CreateHandleFromHeap)
    Found.push_back(heapFlag(operands::asNumber(Call.getArgOperand(2)) == 1U));
  if (Op.Opcode == opcodes::AnnotateHandle)
    addAnnotationFlags(Call, Found);

  if (Op.Opcode != opcodes::TextureLoad && !Op.isAtomic())
    return;
  const Value *Handle = placeholderOperand(Call, 1);
  if (!isa<dxil::AnyResourceExtType>(Handle->getType()))
    return;
  if (Call.getType()->isIntegerTy(64) && isFromHeap(*Handle))
    Found.push_back({Flag::AtomicInt64OnHeapResource,
                     "a 64-bit atomic operation on a resource from the heap"});
  dxil::ResourceTypeInfo Resource = resourceOf(Handle);
  if (!Resource.isUAV() || !Resource.isTyped())
    return;
  if (!Op.isAtomic() && Resource.getTyped().ElementCount > 1)
    Found.push_back({Flag::TypedUAVLoadAdditionalFormats,
                     "a load of several components from a writable texture"});
  if (Call.getType()->isIntegerTy(64))
    Found.push_back({Flag::AtomicInt64OnTypedResource,
                     "a 64-bit atomic operation on a typed resource"});
}

static void addIntrinsicFlags(const IntrinsicInst &Call, Flags &Found) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::dx_wave_get_lane_count:
    addUse(*findOperation(opcodes::WaveGetLaneCount), Found);
    return;
  case Intrinsic::dx_resource_handlefrombinding:
  case Intrinsic::dx_resource_handlefromimplicitbinding: {
    dxil::ResourceTypeInfo Resource = resourceOf(&Call);
    if (isHeapBinding(Call))
      Found.push_back(heapFlag(Resource.isSampler()));
    else if (Resource.isUAV() && Resource.getUAV().IsROV)
      Found.push_back({Flag::ROVs, "a rasterizer-ordered resource"});
    if (Resource.isUAV() && Resource.isMultiSample())
      Found.push_back(
          {Flag::WriteableMSAATextures, "a writable multisampled texture"});
    return;
  }
  case Intrinsic::dx_resource_sample_clamp:
  case Intrinsic::dx_resource_samplebias_clamp:
  case Intrinsic::dx_resource_samplegrad_clamp:
    checkClamp(Call, Call.getArgOperand(Call.arg_size() - 1), Found);
    return;
  default:
    return;
  }
}

static bool takesDerivative(const CallInst &Call) {
  using namespace Intrinsic;
  if (const Operation *Op = matchPlaceholder(Call))
    return Op->Needs == Operation::Lanes::Derives;
  return is_contained({dx_ddx_coarse, dx_ddy_coarse, dx_ddx_fine, dx_ddy_fine,
                       dx_resource_sample, dx_resource_sample_clamp,
                       dx_resource_samplebias, dx_resource_samplebias_clamp,
                       dx_resource_samplecmp, dx_resource_samplecmp_clamp,
                       dx_resource_calculate_lod,
                       dx_resource_calculate_lod_unclamped},
                      Call.getIntrinsicID());
}

static Flags flagsOfEntry(const Function &Entry) {
  Flags Found;
  if (Entry.hasFnAttribute(EarlyDepthStencilAttribute))
    Found.push_back({Flag::ForceEarlyDepthStencil,
                     "the entry point is [earlydepthstencil]"});
  Signatures S =
      expectedToOptional(readSignatures(Entry.getMetadata(PendingSignatures)))
          .value_or(Signatures());
  using enum SemanticKind;
  const Triple::EnvironmentType Stage = stageOf(Entry);
  for (const auto &[Elements, Output] :
       {std::pair(&S.Inputs, false), {&S.Outputs, true}})
    if (hasKind(*Elements, {RenderTargetArrayIndex, ViewPortArrayIndex}) &&
        indexNeedsFlag(*Entry.getParent(), Stage, Output))
      Found.push_back(
          {Flag::ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer,
           "SV_RenderTargetArrayIndex or SV_ViewportArrayIndex comes from a "
           "stage before the geometry shader"});
  if (hasKind(S.Outputs, {StencilRef}))
    Found.push_back({Flag::StencilRef, "SV_StencilRef is an output"});
  if (hasKind(S.Inputs, {Barycentrics}))
    Found.push_back({Flag::Barycentrics, "SV_Barycentrics is an input"});
  if (hasKind(S.Inputs, {ShadingRate}) || hasKind(S.Outputs, {ShadingRate}))
    Found.push_back({Flag::ShadingRate, "SV_ShadingRate is in a signature"});
  return Found;
}

Flags impliedFlags(const Instruction &I) {
  if (isa<ReturnInst>(I))
    return flagsOfEntry(*I.getFunction());
  Flags Found;
  if (const auto *Call = dyn_cast<CallInst>(&I);
      Call && takesDerivative(*Call) &&
      is_contained({Triple::Mesh, Triple::Amplification},
                   stageOf(*I.getFunction())))
    Found.push_back({Flag::DerivativesInMeshAndAmpShaders,
                     "a derivative in a mesh or amplification shader"});
  if (!variableOffsets(I).empty())
    Found.push_back(
        {Flag::AdvancedTextureOps, "a texture offset that is not a constant"});
  if (const SystemValue *Read = systemValueReadBy(I))
    addUse(*findOperation(Read->Opcode), Found);
  else if (const Operation *Op = matchPlaceholder(I))
    addPlaceholderFlags(cast<CallInst>(I), *Op, Found);
  else if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    addIntrinsicFlags(*Call, Found);
  else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I) &&
           I.getOperand(0)->getType()->getPointerAddressSpace() ==
               GroupSharedSpace &&
           I.getOperand(1)->getType()->isIntegerTy(64))
    Found.push_back({Flag::AtomicInt64OnGroupShared,
                     "a 64-bit atomic operation on groupshared memory"});
  return Found;
}

} // namespace dxstep
