// Turns placeholders into DXIL operations, around LLVM's own lowering.
//
// dxil-op-lower changes the type of every handle, and allows no user that it
// does not know. So each handle goes through it inside a query of its size:
//
//   %wrap = call i32 @llvm.dx.resource.getdimensions.x(target("dx.Texture",
//   ...) %h) call void @dxstep.op.textureStore.f32(i32 67, i32 %wrap, ...)
// and afterwards the lowered handle is taken out again:
//   call void @dx.op.textureStore.f32(i32 67, %dx.types.Handle %h, ...)

#include "dxil/Metadata.h"
#include "dxil/Placeholders.h"
#include "extensions/operations/Passes.h"
#include "extensions/stages/Workarounds.h"
#include "support/ReportError.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

static SmallVector<CallInst *> findPlaceholders(Module &M) {
  SmallVector<CallInst *> Calls;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (matchPlaceholder(I))
        Calls.push_back(cast<CallInst>(&I));
  return Calls;
}

static void checkAvailability(const CallInst &Call, const Operation &Op) {
  const Triple &Target = Call.getModule()->getTargetTriple();
  const unsigned Minor = Target.getOSVersion().getMinor().value_or(0);
  const Triple::EnvironmentType Stage = loweringStage(*Call.getModule());
  std::string Need;
  if (Op.Needs == Operation::Lanes::Derives && Stage != Triple::Pixel &&
      Stage != Triple::Library && (Stage != Triple::Compute || Minor < 6))
    Need = "a pixel shader, or a compute shader of model 6.6";
  else if (Minor < Op.MinorModel)
    Need = formatv("shader model 6.{0}", unsigned{Op.MinorModel});
  else if (Op.isAtomic() && Call.getType()->isIntegerTy(64) && Minor < 6)
    Need = "shader model 6.6 for 64-bit values";
  else if (Target.getEnvironment() != Triple::Library &&
           !Op.allows(Target.getEnvironment()))
    Need = ("another stage than a " + Target.getEnvironmentName() + " shader")
               .str();
  if (!Need.empty())
    reportError(Call, "the operation " + Op.functionName() + " needs " + Need);
}

namespace {
/// An intrinsic that LLVM cannot lower in some stage where DXIL allows it.
struct Refused {
  Intrinsic::ID ID;
  opcodes::Opcode Opcode;
  /// The one that the module poses as, or unknown for every stage.
  Triple::EnvironmentType Stage;
};
} // namespace

constexpr Refused RefusedIntrinsics[] = {
    {Intrinsic::dx_wave_get_lane_count, opcodes::WaveGetLaneCount, {}},
    {Intrinsic::dx_device_memory_barrier, opcodes::Barrier, Triple::Geometry},
    {Intrinsic::dx_device_memory_barrier, opcodes::Barrier, Triple::Hull},
    {Intrinsic::dx_device_memory_barrier, opcodes::Barrier, Triple::Domain},
    {Intrinsic::dx_device_memory_barrier, opcodes::Barrier, Triple::Pixel},
    {Intrinsic::dx_ddx_coarse, opcodes::DerivCoarseX, Triple::Compute},
    {Intrinsic::dx_ddy_coarse, opcodes::DerivCoarseY, Triple::Compute},
    {Intrinsic::dx_ddx_fine, opcodes::DerivFineX, Triple::Compute},
    {Intrinsic::dx_ddy_fine, opcodes::DerivFineY, Triple::Compute},
    {Intrinsic::dx_discard, opcodes::Discard, Triple::Library},
    {Intrinsic::dx_thread_id, opcodes::ThreadId, Triple::Library},
    {Intrinsic::dx_group_id, opcodes::GroupId, Triple::Library},
    {Intrinsic::dx_thread_id_in_group, opcodes::ThreadIdInGroup,
     Triple::Library},
    {Intrinsic::dx_flattened_thread_id_in_group,
     opcodes::FlattenedThreadIdInGroup, Triple::Library},
};

static void replaceRefused(Function &F) {
  const auto Stage = loweringStage(*F.getParent());
  const Refused *Row = find_if(RefusedIntrinsics, [&](const Refused &R) {
    return R.ID == F.getIntrinsicID() &&
           (R.Stage == Stage || R.Stage == Triple::UnknownEnvironment);
  });
  if (Row == std::end(RefusedIntrinsics))
    return;
  for (User *U : make_early_inc_range(F.users())) {
    auto *Call = cast<CallInst>(U);
    IRBuilder<> B(Call);
    SmallVector<Value *> Operands(Call->args());
    constexpr unsigned DeviceFence = 2;
    if (Row->Opcode == opcodes::Barrier)
      Operands.push_back(B.getInt32(DeviceFence));
    Call->replaceAllUsesWith(
        createPlaceholder(B, Row->Opcode, Call->getType(), Operands));
    Call->eraseFromParent();
  }
}

void wrapHandles(Module &M) {
  for (Function &F : M)
    replaceRefused(F);
  for (CallInst *Call : findPlaceholders(M)) {
    checkAvailability(*Call, *matchPlaceholder(*Call));
    IRBuilder<> B(Call);
    for (Use &Arg : Call->args())
      if (Arg->getType()->isTargetExtTy())
        Arg.set(B.CreateIntrinsic(B.getInt32Ty(),
                                  Intrinsic::dx_resource_getdimensions_x,
                                  {Arg.get()}));
    redeclare(*Call);
  }
}

/// LLVM takes a texture's coordinates out of a vector after the scalarizer has
/// run, and makes a struct of an overflow check. DXIL allows neither.
static void removeAggregates(Function &F) {
  SmallVector<WeakTrackingVH> Unused;
  for (Instruction &I : instructions(F)) {
    auto *Extract = dyn_cast<ExtractElementInst>(&I);
    auto *Index =
        Extract ? dyn_cast<ConstantInt>(Extract->getIndexOperand()) : nullptr;
    if (Value *Scalar = Index ? findScalarElement(Extract->getVectorOperand(),
                                                  Index->getZExtValue())
                              : nullptr)
      Extract->replaceAllUsesWith(Scalar);
    // SROA makes a vector of one by a cast.
    if (auto *Cast = Index ? dyn_cast<BitCastInst>(I.getOperand(0)) : nullptr;
        Cast && Cast->getSrcTy() == I.getType())
      I.replaceAllUsesWith(Cast->getOperand(0));
    if (auto *Field = dyn_cast<ExtractValueInst>(&I);
        Field && isa<InsertValueInst>(Field->getAggregateOperand()))
      if (Value *Scalar = FindInsertedValue(Field->getAggregateOperand(),
                                            Field->getIndices())) {
        Field->replaceAllUsesWith(Scalar);
        Unused.push_back(Field);
      }
    if (isa<ExtractElementInst, InsertElementInst, InsertValueInst>(I))
      Unused.push_back(&I);
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
}

/// LLVM marks each operation that has lost its fast-math flags on the way, and
/// a value of minimum precision cannot be precise.
static void unmarkHalves(Module &M) {
  const auto Entries = readEntryRecords(M);
  if (Entries.empty() ||
      FlagMasks{Entries.front().flags()}.has(Flag::NativeLowPrecisionMode))
    return;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (any_of(I.operand_values(), [](Value *V) {
            return V->getType()->getScalarSizeInBits() == 16;
          }))
        I.setMetadata("dx.precise", nullptr);
}

/// A variable that is set on some paths only leaves undef in arithmetic, which
/// DXIL forbids. Any value may stand for it.
static void defineOperands(Function &F) {
  for (Instruction &I : instructions(F))
    if (isa<SelectInst, BinaryOperator, CmpInst, CastInst, CondBrInst>(I))
      for (Use &Operand : I.operands())
        if (isa<UndefValue>(Operand))
          Operand.set(Constant::getNullValue(Operand->getType()));
}

void lowerPlaceholders(Module &M) {
  unmarkHalves(M);
  for (Function &F : M) {
    removeAggregates(F);
    defineOperands(F);
  }
  // LLVM has looked through the casts of heaps/Lowering.cpp.
  for (Function &F : M)
    if (F.getIntrinsicID() == Intrinsic::dx_resource_casthandle)
      for (User *Cast : make_early_inc_range(F.users()))
        if (Cast->use_empty())
          cast<Instruction>(Cast)->eraseFromParent();
  for (CallInst *Call : findPlaceholders(M)) {
    SmallVector<ExtractValueInst *> Wrappers;
    for (Use &Arg : Call->args()) {
      Value *Bare = placeholderOperand(*Call, Arg.getOperandNo());
      if (Bare != Arg.get())
        Wrappers.push_back(cast<ExtractValueInst>(Arg.get()));
      // DXIL has no poison.
      Arg.set(isa<PoisonValue>(Bare) ? UndefValue::get(Bare->getType()) : Bare);
    }
    redeclare(*Call, "dx.op.");
    for (ExtractValueInst *Wrapper : Wrappers) {
      auto *Query = cast<Instruction>(Wrapper->getAggregateOperand());
      Wrapper->eraseFromParent();
      Query->eraseFromParent();
    }
  }
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty())
      F.eraseFromParent();
}

} // namespace dxstep
