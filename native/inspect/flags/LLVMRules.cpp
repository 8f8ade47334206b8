// Runs LLVM's flag analysis, which gives only masks, and walks the module as it
// does to find the cause of each bit. A test holds the two equal.

#include "DXILShaderFlags.h"
#include "dxil/Operands.h"
#include "inspect/flags/Flags.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Analysis/DXILResource.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::operands;

/// LLVM's resource analysis asserts on the first IR, where bindings are not yet
/// constants. So it is run on a module that has nothing but the bindings.
static DXILResourceMap mapResources(const Module &M,
                                    const ResourceTable &Resources) {
  Module Bindings("bindings", M.getContext());
  IRBuilder<> B(M.getContext());
  Function *F = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                 GlobalValue::ExternalLinkage, "", Bindings);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
  // The flags need no names. A space each keeps the resources apart.
  for (auto [Space, R] : enumerate(Resources.all()))
    if (R.HandleTy && R.Register)
      B.CreateIntrinsic(R.HandleTy, Intrinsic::dx_resource_handlefrombinding,
                        {B.getInt32(Space), B.getInt32(*R.Register),
                         B.getInt32(R.Count.value_or(0)), B.getInt32(0),
                         ConstantPointerNull::get(B.getPtrTy())});

  ModuleAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DXILResourceTypeAnalysis(); });
  return DXILResourceAnalysis().run(Bindings, Analyses);
}

static FlagMasks toMasks(const dxil::ComputedShaderFlags &Flags) {
  return {uint64_t(Flags), Flags.getFeatureFlags()};
}

static bool touches(const Instruction &I, function_ref<bool(Type *)> Is) {
  return Is(I.getType()->getScalarType()) ||
         any_of(I.operand_values(), [&](const Value *Operand) {
           return Is(Operand->getType()->getScalarType());
         });
}

static bool isWaveOperation(Intrinsic::ID ID) {
  StringRef Name = Intrinsic::getBaseName(ID);
  return ID != Intrinsic::dx_wave_get_lane_count &&
         (Name.starts_with("llvm.dx.wave.") ||
          Name.starts_with("llvm.dx.quad."));
}

namespace {
class LLVMRules : public CauseList {
public:
  LLVMRules(const Module &M, const ResourceTable &Resources,
            const AnalysedFlags &Analysed)
      : CauseList(M, Resources), Analysed(Analysed) {}

  void visitModule();

private:
  void visitFunction(const Function &F);
  void visitIntrinsic(const IntrinsicInst &Call);
  void visitCreation(const IntrinsicInst &Call);
  void visitLoad(const IntrinsicInst &Call);

  const AnalysedFlags &Analysed;
};
} // namespace

void LLVMRules::visitCreation(const IntrinsicInst &Call) {
  // In early IR one call creates the handles of all resources of its type.
  const Resource *Own = Resources.find(Call);
  for (const Resource &R : Own ? ArrayRef(*Own) : Resources.all()) {
    if (R.HandleTy != Call.getType() || !R.Register)
      continue;
    const Instruction *At = Own ? &Call : R.Creations.front();
    addIfRawOrStructured(R, At);
    if (R.Class == dxil::ResourceClass::UAV && promisesNoAlias() &&
        !validatorBefore(8))
      add(Flag::ResMayNotAlias, R, "is a UAV, and -res-may-alias is not given",
          At);
  }
}

void LLVMRules::visitLoad(const IntrinsicInst &Call) {
  if (any_of(Call.users(), [](const User *U) {
        const auto *Extract = dyn_cast<ExtractValueInst>(U);
        return Extract && Extract->getIndices() == ArrayRef(1U);
      }))
    add(Flag::TiledResources, Call, "has its status read");
  if (Call.getIntrinsicID() != Intrinsic::dx_resource_load_typedbuffer)
    return;
  dxil::ResourceTypeInfo Info(
      cast<TargetExtType>(Call.getArgOperand(0)->getType()));
  if (Info.isTyped() && Info.isUAV() && Info.getTyped().ElementCount > 1)
    add(Flag::TypedUAVLoadAdditionalFormats, Call,
        "loads " + Twine(Info.getTyped().ElementCount) +
            " components from a typed UAV");
}

void LLVMRules::visitIntrinsic(const IntrinsicInst &Call) {
  switch (Intrinsic::ID ID = Call.getIntrinsicID()) {
  case Intrinsic::not_intrinsic:
    break;
  case Intrinsic::dx_resource_handlefrombinding:
    visitCreation(Call);
    break;
  case Intrinsic::dx_resource_load_typedbuffer:
  case Intrinsic::dx_resource_load_rawbuffer:
    visitLoad(Call);
    break;
  case Intrinsic::fma:
    add(Flag::DX11_1_DoubleExtensions, Call, "fuses a multiply and an add");
    break;
  default:
    if (isWaveOperation(ID))
      add(Flag::WaveOps, Call, "is a wave or quad operation");
  }
}

void LLVMRules::visitFunction(const Function &F) {
  bool SeenDouble = false;
  for (const Instruction &I : instructions(F)) {
    bool Double = touches(I, [](Type *Ty) { return Ty->isDoubleTy(); });
    if (Double)
      add(Flag::Doubles, I, "works on a double");
    SeenDouble |= Double;
    if (SeenDouble && dividesOrConverts(I))
      add(Flag::DX11_1_DoubleExtensions, I,
          Double ? "works on a double"
                 : "is not on a double, but LLVM counts it once its function "
                   "has used one");

    if (touches(I,
                [](Type *Ty) { return Ty->isHalfTy() || Ty->isIntegerTy(16); }))
      addLowPrecision(I);
    if (!isa<LifetimeIntrinsic>(I) &&
        touches(I, [](Type *Ty) { return Ty->isIntegerTy(64); }))
      add(Flag::Int64Ops, I, "works on a 64-bit integer");

    if (const auto *Intrinsic = dyn_cast<IntrinsicInst>(&I))
      visitIntrinsic(*Intrinsic);
    else if (const auto *Call = dyn_cast<CallInst>(&I))
      SeenDouble |= Call->getCalledFunction() != &F &&
                    Analysed.Functions.lookup(Call->getCalledFunction())
                        .has(Flag::Doubles);
  }
}

void LLVMRules::visitModule() {
  // LLVM gives the module's flags to each function, and merges those.
  if (Analysed.Functions.empty())
    return;
  addOptions();
  Triple::EnvironmentType Stage = Target.ShaderProfile;
  addUAVs(isGeometryStage(Stage) ||
          (validatorBefore(8) && Stage >= Triple::Library &&
           Stage <= Triple::Amplification));
  for (const Function *F : make_first_range(Analysed.Functions))
    visitFunction(*F);
}

AnalysedFlags dxstep::analyseFlags(Module &M, const ResourceTable &Resources) {
  DXILResourceTypeMap Types;
  dxil::ModuleShaderFlags Flags;
  Flags.initialize(M, Types, mapResources(M, Resources), readTarget(M));

  // The analysis skips internal functions that nothing calls.
  SmallPtrSet<const Function *, 16> Reached;
  CallGraph Calls(M);
  for (auto Component = scc_begin(&Calls); !Component.isAtEnd(); ++Component)
    for (const CallGraphNode *Node : *Component)
      Reached.insert(Node->getFunction());

  AnalysedFlags Result;
  Result.Combined = toMasks(Flags.getCombinedFlags());
  for (const Function &F : M)
    if (!F.isDeclaration() && Reached.contains(&F))
      Result.Functions[&F] = toMasks(Flags.getFunctionFlags(&F));
  LLVMRules Rules(M, Resources, Result);
  Rules.visitModule();
  Result.Causes = std::move(Rules.Causes);
  return Result;
}
