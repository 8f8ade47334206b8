// Sets the shader flags that LLVM's analysis has no rule for, such as
// TypedUAVLoadAdditionalFormats for a load from an RWTexture2D<float4>.

#include "extensions/signatures/Flags.h"
#include "DXILShaderFlags.h"
#include "extensions/operations/Operations.h"
#include "extensions/operations/Passes.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace dxstep {

using Flags = SmallVector<ImpliedFlag, 2>;

constexpr ImpliedFlag VariableOffset{"AdvancedTextureOps", 34,
                                     "a texture offset that is not a constant"};

static dxil::ResourceTypeInfo resourceOf(const Value *Handle) {
  return {cast<TargetExtType>(Handle->getType())};
}

static void checkClamp(const Instruction &I, const Value *Clamp, Flags &Found) {
  // The rule came with validator 1.8, which is also the default.
  if (const NamedMDNode *Validator =
          I.getModule()->getNamedMetadata("dx.valver"))
    if (mdconst::extract<ConstantInt>(Validator->getOperand(0)->getOperand(1))
            ->getZExtValue() < 8)
      return;
  const auto *Fixed = dyn_cast<Constant>(Clamp);
  if (!Fixed || !(isa<UndefValue>(Fixed) || Fixed->isNullValue()))
    Found.push_back(
        {"TiledResources", 12, "a sample with a clamp on its level of detail"});
}

static void addPlaceholderFlags(const CallInst &Call, const Operation &Op,
                                Flags &Found) {
  if (Op.Does == Operation::Effect::Wave)
    Found.push_back({"WaveOps", 19, "a wave or quad operation"});
  bool Variable = false;
  for (auto [Kind, Arg] : zip(operandKinds(Op), drop_begin(Call.args()))) {
    Variable |= Kind == 'o' && !isa<Constant>(Arg);
    if (Kind == 'c')
      checkClamp(Call, Arg, Found);
  }
  if (Variable)
    Found.push_back(VariableOffset);

  if (Op.Name == "checkAccessFullyMapped")
    Found.push_back({"TiledResources", 12, "the status of an access is read"});
  if (Op.MinorModel == 7 && Op.Does != Operation::Effect::Wave)
    Found.push_back(
        {"AdvancedTextureOps", 34, "a texture operation of shader model 6.7"});
  if (Op.MinorModel == 8)
    Found.push_back({"SampleCmpWithGradientOrBias", 37,
                     "a comparison sample with a gradient or a bias"});

  if (!Op.Operands.starts_with("h"))
    return;
  const Value *Handle = placeholderOperand(Call, 1);
  if (!isa<dxil::AnyResourceExtType>(Handle->getType()))
    return;
  dxil::ResourceTypeInfo Resource = resourceOf(Handle);
  if (!Resource.isUAV() || !Resource.isTyped())
    return;
  if (Op.Name == "textureLoad" && Resource.getTyped().ElementCount > 1)
    Found.push_back({"TypedUAVLoadAdditionalFormats", 13,
                     "a load of several components from a writable texture"});
  if (Call.getType()->isIntegerTy(64))
    Found.push_back({"AtomicInt64OnTypedResource", 27,
                     "a 64-bit atomic operation on a typed resource"});
}

/// A vector of offsets may have been rebuilt from constant components.
static bool isConstantVector(const Value *V) {
  while (const auto *Insert = dyn_cast<InsertElementInst>(V)) {
    if (!isa<Constant>(Insert->getOperand(1)))
      return false;
    V = Insert->getOperand(0);
  }
  return isa<Constant>(V);
}

static void addIntrinsicFlags(const IntrinsicInst &Call, Flags &Found) {
  unsigned FromEnd = 1;
  switch (Call.getIntrinsicID()) {
  case Intrinsic::dx_wave_get_lane_count:
    Found.push_back({"WaveOps", 19, "a wave or quad operation"});
    return;
  case Intrinsic::dx_resource_handlefrombinding:
  case Intrinsic::dx_resource_handlefromimplicitbinding: {
    dxil::ResourceTypeInfo Resource = resourceOf(&Call);
    if (Resource.isUAV() && Resource.getUAV().IsROV)
      Found.push_back({"ROVs", 18, "a rasterizer-ordered resource"});
    if (Resource.isUAV() && Resource.isMultiSample())
      Found.push_back(
          {"WriteableMSAATextures", 35, "a writable multisampled texture"});
    return;
  }
  case Intrinsic::dx_resource_sample_clamp:
  case Intrinsic::dx_resource_samplebias_clamp:
  case Intrinsic::dx_resource_samplegrad_clamp:
    checkClamp(Call, Call.getArgOperand(Call.arg_size() - FromEnd++), Found);
    [[fallthrough]];
  case Intrinsic::dx_resource_load_level:
  case Intrinsic::dx_resource_sample:
  case Intrinsic::dx_resource_samplebias:
  case Intrinsic::dx_resource_samplegrad:
  case Intrinsic::dx_resource_samplelevel:
    if (!isConstantVector(Call.getArgOperand(Call.arg_size() - FromEnd)))
      Found.push_back(VariableOffset);
    return;
  default:
    return;
  }
}

Flags impliedFlags(const Instruction &I) {
  Flags Found(signatureFlags(I));
  if (const Operation *Op = matchPlaceholder(I))
    addPlaceholderFlags(cast<CallInst>(I), *Op, Found);
  else if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    addIntrinsicFlags(*Call, Found);
  else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I) &&
           I.getOperand(0)->getType()->getPointerAddressSpace() == 3 &&
           I.getOperand(1)->getType()->isIntegerTy(64))
    Found.push_back({"AtomicInt64OnGroupShared", 28,
                     "a 64-bit atomic operation on groupshared memory"});
  return Found;
}

static void addTo(const dxil::ComputedShaderFlags &Known, uint64_t Mask) {
  // The container's writer reads the analysis, which has no setter.
  auto &Target = const_cast<dxil::ComputedShaderFlags &>(Known);
#define SHADER_FEATURE_FLAG(FeatureBit, Bit, Name, Text)                       \
  Target.Name |= (Mask & Target.getMask(Bit)) != 0;
#include "llvm/BinaryFormat/DXContainerConstants.def"
}

/// The first entry holds the flags, as the value of its property 0.
static void addToMetadata(Module &M, uint64_t Mask) {
  NamedMDNode *Entries = M.getNamedMetadata("dx.entryPoints");
  if (!Entries || Entries->getNumOperands() == 0)
    return;
  constexpr unsigned PropertiesField = 4;
  MDNode *Entry = Entries->getOperand(0);
  SmallVector<Metadata *> Properties;
  if (auto *Old = cast_or_null<MDNode>(Entry->getOperand(PropertiesField)))
    append_range(Properties, Old->operands());
  if (!Properties.empty() &&
      mdconst::extract<ConstantInt>(Properties[0])->isZero()) {
    Mask |= mdconst::extract<ConstantInt>(Properties[1])->getZExtValue();
    Properties.erase(Properties.begin(), Properties.begin() + 2);
  }
  IRBuilder<> B(M.getContext());
  Properties.insert(Properties.begin(),
                    {ConstantAsMetadata::get(B.getInt32(0)),
                     ConstantAsMetadata::get(B.getInt64(Mask))});
  Entry->replaceOperandWith(PropertiesField,
                            MDNode::get(M.getContext(), Properties));
}

namespace {

class FlagsPass : public ModulePass {
public:
  static char ID;
  FlagsPass() : ModulePass(ID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<dxil::ShaderFlagsAnalysisWrapper>();
    Usage.setPreservesAll();
  }

  bool runOnModule(Module &M) override {
    uint64_t Mask = 0;
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        for (const ImpliedFlag &Flag : impliedFlags(I))
          Mask |= uint64_t{1} << Flag.ModuleBit;
    if (Mask == 0)
      return false;
    addTo(getAnalysis<dxil::ShaderFlagsAnalysisWrapper>()
              .getShaderFlags()
              .getCombinedFlags(),
          Mask);
    addToMetadata(M, Mask);
    return true;
  }
};

char FlagsPass::ID = 0;

} // namespace

std::unique_ptr<Pass> createFlagsPass() {
  return std::make_unique<FlagsPass>();
}

} // namespace dxstep
