// The flags that DXC would give a lowered module, each with its cause. They
// explain a container from DXC, and show where LLVM's answer differs.

#include "dxil/FlagCauses.h"
#include "dxil/Operands.h"
#include "dxil/Operations.h"
#include "dxil/SystemValues.h"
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
};

class DXCRules : public CauseList {
public:
  using CauseList::CauseList;
  void visitModule(FlagMasks Recorded);

private:
  void visitResource(const Resource &R);
  void visitSignature(EntryRecord Entry, const Signature &Elements,
                      bool Output);
  void visitFunction(const Function &F);
  void visitTypes(const Instruction &I);
  void visitOperation(const CallInst &Call, const Operation &Op);
  void visitAccess(const CallInst &Call, uint64_t Opcode);
  void visitOperands(const CallInst &Call, const Operation &Op);
  Handle readHandle(const Value *V) const;

  SmallPtrSet<const Function *, 2> MeshEntries;
};
} // namespace

static bool isMeshStage(Triple::EnvironmentType Stage) {
  return Stage == Triple::Mesh || Stage == Triple::Amplification;
}

Handle DXCRules::readHandle(const Value *V) const {
  Handle Result;
  if (!V)
    return Result;
  if (auto Found = Resources.trace(*V); !Found.empty()) {
    const Resource &R = *Found.front();
    // Without an annotation, DXC cannot place an element of a library's array.
    if (opcodeOf(*V) == CreateHandleForLib &&
        isa_and_present<ArrayType>(R.symbolType()))
      return Result;
    Result = {R.Class == dxil::ResourceClass::UAV, !R.FromHeap, R.Kind,
              R.Components};
  }
  if (opcodeOf(*V) != AnnotateHandle)
    return Result;
  if (auto Properties = HandleProperties::read(argAt(*cast<CallInst>(V), 2)))
    Result = {Properties->IsUAV != 0, Result.Bound, Properties->Kind,
              Properties->components()};
  return Result;
}

void DXCRules::visitOperands(const CallInst &Call, const Operation &Op) {
  bool Variable = false;
  for (auto [Form, Arg] : zip(Op.operands(), drop_begin(Call.args()))) {
    Variable |= Form.isTexelOffset() && !isa<Constant>(Arg);
    const auto *Fixed = dyn_cast<ConstantFP>(Arg);
    if (Form.Name == "clamp" && Op.Result == Operation::Returns::Texel &&
        !validatorBefore(8) &&
        (Fixed ? !Fixed->isZero() : !isa<UndefValue>(Arg)))
      add(Flag::TiledResources, Call, "clamps the level of detail");
  }
  if (Variable)
    add(Flag::AdvancedTextureOps, Call, "has an offset that is no constant");
}

void DXCRules::visitAccess(const CallInst &Call, uint64_t Opcode) {
  Handle Of = readHandle(argAt(Call, 1));
  if (Opcode == TextureLoad || Opcode == BufferLoad) {
    if (Of.UAV && Target.ValidatorVersion == VersionTuple(1, 0))
      add(Flag::TypedUAVLoadAdditionalFormats, Call,
          "loads from a UAV, which is enough for validator 1.0");
    else if (Of.UAV && isTyped(Of.Kind) && Of.Components > 1)
      add(Flag::TypedUAVLoadAdditionalFormats, Call,
          "loads " + Twine(Of.Components) + " components from a typed UAV");
  } else if (Call.getType()->isIntegerTy(64)) {
    if (isTyped(Of.Kind))
      add(Flag::AtomicInt64OnTypedResource, Call,
          "is 64 bits wide, on a typed resource");
    if (!Of.Bound)
      add(Flag::AtomicInt64OnHeapResource, Call,
          "is 64 bits wide, on a resource from the heap");
  }
}

void DXCRules::visitOperation(const CallInst &Call, const Operation &Op) {
  const uint64_t Opcode = Op.Opcode;
  if (Op.Sets && Op.Sets != Flag::SampleCmpWithGradientOrBias &&
      !(Op.Sets == Flag::Barycentrics && validatorBefore(6)) &&
      !(Op.Sets == Flag::SamplerFeedback && validatorBefore(9)))
    add(*Op.Sets, Call,
        Op.Sets == Flag::WaveOps ? "is a wave or quad operation" : "is used");
  if (Opcode == CreateHandleFromHeap)
    add(asNumber(argAt(Call, 2)) == 1U ? Flag::SamplerDescriptorHeapIndexing
                                       : Flag::ResourceDescriptorHeapIndexing,
        Call, "is used");
  if (Opcode == AnnotateHandle && !validatorBefore(8)) {
    const Handle Of = readHandle(&Call);
    if (Of.UAV && !Of.Bound && promisesNoAlias())
      add(Flag::ResMayNotAlias, Call, "gives a UAV from the heap");
    if (Of.UAV && !Of.Bound && isMultisampled(Of.Kind))
      add(Flag::WriteableMSAATextures, Call, "gives a multisampled UAV");
  }

  visitOperands(Call, Op);
  if (Opcode == TextureLoad || Opcode == BufferLoad || Op.isAtomic())
    visitAccess(Call, Opcode);
  if (Op.Needs == Operation::Lanes::Derives &&
      (isMeshStage(Target.ShaderProfile) ||
       MeshEntries.contains(Call.getFunction())))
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

void DXCRules::visitSignature(EntryRecord Entry, const Signature &Elements,
                              bool Output) {
  using Kind = dxbc::PSV::SemanticKind;
  Triple::EnvironmentType Stage = Entry.stage(Target.ShaderProfile);
  const bool IndexCounts = indexNeedsFlag(M, Stage, Output);
  for (const SignatureElement &Element : Elements) {
    const Kind Semantic = Element.Kind;
    auto Add = [&](Flag F) {
      add(F, Cause::Source::Signature,
          Element.Name + (Output ? " is an output" : " is an input"));
      Causes.back().Entry = Entry.function();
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
  if (R.Creations.empty() && !validatorBefore(8))
    return;
  if (isMultisampled(R.Kind))
    add(Flag::WriteableMSAATextures, R, "is a multisampled UAV");
  if (promisesNoAlias() && !validatorBefore(8))
    add(Flag::ResMayNotAlias, R, "is a UAV, and -res-may-alias is not given");
}

void DXCRules::visitFunction(const Function &F) {
  // DXC decides this flag anew at each sample that can clamp, so one that does
  // not need it cancels those before it.
  SmallVector<const Instruction *> Comparisons;
  for (const Instruction &I : instructions(F)) {
    std::optional<uint64_t> Opcode = opcodeOf(I);
    if (const Operation *Op = findOperation(Opcode.value_or(opcodes::None))) {
      visitOperation(cast<CallInst>(I), *Op);
      if (Op->Sets == Flag::SampleCmpWithGradientOrBias)
        Comparisons.push_back(&I);
      else if (is_contained({Sample, SampleBias, SampleGrad, SampleCmp},
                            Op->Opcode))
        Comparisons.clear();
    }
    if (Opcode || !isa<CallInst>(I))
      visitTypes(I);
  }
  for (const Instruction *I : Comparisons)
    add(Flag::SampleCmpWithGradientOrBias, *I, "is used");
}

void DXCRules::visitModule(FlagMasks Recorded) {
  // To DXC, a validator of version 0.0 is the newest.
  if (Target.ValidatorVersion.getMajor() == 0)
    Target.ValidatorVersion =
        VersionTuple(firstNode(M, "dx.valver") ? 2 : 1, 0);
  addOptions(Recorded);
  Triple::EnvironmentType Stage = Target.ShaderProfile;
  addUAVs(validatorBefore(8)
              ? Stage != Triple::Compute && Stage != Triple::Pixel
              : isGeometryStage(Stage));
  for (const Resource &R : Resources.all())
    visitResource(R);
  for (EntryRecord Entry : readEntryRecords(M)) {
    if (isMeshStage(Entry.stage(Stage)) && !validatorBefore(8))
      MeshEntries.insert(Entry.function());
    if (auto S = expectedToOptional(readSignatures(Entry.signatures()))) {
      visitSignature(Entry, S->Inputs, /*Output=*/false);
      visitSignature(Entry, S->Outputs, /*Output=*/true);
    }
  }

  for (const Function &F : M)
    visitFunction(F);
}

std::vector<Cause> dxstep::applyDXCRules(const Module &M,
                                         const ResourceTable &Resources,
                                         FlagMasks Recorded) {
  DXCRules Rules(M, Resources);
  Rules.visitModule(Recorded);
  return std::move(Rules.Causes);
}
