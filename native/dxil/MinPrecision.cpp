// Each marked value goes down to 16 bits and up again, and an operation on such
// values alone is done in 16 bits:
//
//   %sum = fadd float %a, %b                     %sum = fadd half %a16, %b16
//   call float @dxstep.narrow.float(%sum)        fpext half %sum to float

#include "dxil/MinPrecision.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

static bool isMark(const Value &Callee) {
  return Callee.getName().contains(NarrowPrefix);
}

bool hasNarrowValues(Module &M) { return any_of(M, isMark); }

/// The 16-bit value that \p V equals; null if there is none.
static Value *narrowSource(IRBuilderBase &B, Value *V, Type *Narrow) {
  Type *Wanted = V->getType()->getWithNewType(Narrow);
  if (!V->getType()->isFPOrFPVectorTy())
    return nullptr;
  if (auto *Extension = dyn_cast<FPExtInst>(V))
    return Extension->getSrcTy() == Wanted ? Extension->getOperand(0) : nullptr;
  if (!isa<Constant>(V))
    return nullptr;
  Value *Rounded = B.CreateFPTrunc(V, Wanted);
  return B.CreateFPExt(Rounded, V->getType()) == V ? Rounded : nullptr;
}

static bool hasHalfOverload(const IntrinsicInst &Call) {
  namespace ID = Intrinsic;
  return is_contained<ID::ID>({ID::fabs, ID::sin, ID::cos, ID::exp2, ID::log2,
                               ID::sqrt, ID::floor, ID::ceil, ID::trunc,
                               ID::roundeven, ID::maxnum, ID::minnum,
                               ID::dx_saturate, ID::dx_frac, ID::dx_rsqrt,
                               ID::dx_fdot, ID::dx_lerp, ID::dx_nclamp},
                              Call.getIntrinsicID());
}

/// Null unless \p V is an operation whose operands are all halves in truth. The
/// optimizer does the same for integers.
static Value *redoInHalves(IRBuilderBase &B, Value *V) {
  auto *Call = dyn_cast<IntrinsicInst>(V);
  if (Call ? !hasHalfOverload(*Call) : !isa<BinaryOperator, UnaryOperator>(V))
    return nullptr;
  auto *Old = cast<Instruction>(V);
  SmallVector<Value *> Operands;
  for (Value *Operand : Call ? Call->args() : Old->operands())
    Operands.push_back(narrowSource(B, Operand, B.getHalfTy()));
  if (is_contained(Operands, nullptr))
    return nullptr;
  Value *New =
      Call ? B.CreateIntrinsic(V->getType()->getWithNewType(B.getHalfTy()),
                               Call->getIntrinsicID(), Operands)
           : B.CreateNAryOp(Old->getOpcode(), Operands);
  if (auto *Made = dyn_cast<Instruction>(New))
    Made->copyFastMathFlags(Old);
  New->takeName(Old);
  return New;
}

static Value *narrow(CallInst &Mark) {
  IRBuilder<> B(&Mark);
  Value *V = Mark.getArgOperand(0);
  Type *Wide = V->getType();
  if (Wide->isIntOrIntVectorTy())
    return B.CreateIntCast(
        B.CreateTrunc(V, Wide->getWithNewBitWidth(16)), Wide,
        Mark.getCalledOperand()->getName().ends_with(".signed"));
  Value *Half = narrowSource(B, V, B.getHalfTy());
  if (!Half)
    Half = redoInHalves(B, V);
  if (!Half)
    Half = B.CreateFPTrunc(V, Wide->getWithNewType(B.getHalfTy()));
  return B.CreateFPExt(Half, Wide);
}

bool narrowValues(Module &M) {
  const bool HasIntegers = any_of(M, [](const Function &F) {
    return isMark(F) && F.getName().ends_with("signed");
  });
  SmallVector<WeakTrackingVH> Replaced;
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Mark = dyn_cast<CallInst>(&I);
          Mark && isMark(*Mark->getCalledOperand())) {
        Replaced.push_back(Mark->getArgOperand(0));
        Mark->replaceAllUsesWith(narrow(*Mark));
        Mark->eraseFromParent();
      }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
  for (Function &F : make_early_inc_range(M))
    if (isMark(F))
      F.eraseFromParent();
  return HasIntegers;
}

} // namespace dxstep
