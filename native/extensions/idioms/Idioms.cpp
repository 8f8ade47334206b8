#include "extensions/idioms/Idioms.h"
#include "dxil/Metadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsDirectX.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

static SmallVector<SwitchInst *> narrowSwitches(Module &M) {
  SmallVector<SwitchInst *> Found;
  for (Function &F : M)
    for (BasicBlock &Block : F)
      if (auto *Switch = dyn_cast<SwitchInst>(Block.getTerminator()))
        if (Switch->getCondition()->getType()->getIntegerBitWidth() < 32)
          Found.push_back(Switch);
  return Found;
}

bool losesFirstCase(const Instruction &I) {
  const auto *Switch = dyn_cast<SwitchInst>(&I);
  if (!Switch || Switch->getNumCases() == 0 ||
      !isa<UnreachableInst>(Switch->getDefaultDest()->getTerminator()))
    return false;
  const BasicBlock *First = Switch->case_begin()->getCaseSuccessor();
  const BasicBlock *Join = First->getSingleSuccessor();
  return isa<PHINode>(First->front()) &&
         (!Join || any_of(Switch->cases(), [&](const auto &Case) {
           return Case.getCaseSuccessor()->getSingleSuccessor() != Join;
         }));
}

/// LLVM takes out the hints that DXIL lacks only where a branch ends the loop.
static bool hintsAtLoop(const Instruction &I) {
  return isa<SwitchInst>(I) && I.hasMetadata(LLVMContext::MD_loop);
}

bool hasNarrowSwitches(Module &M) {
  return !narrowSwitches(M).empty() || any_of(M, [](const Function &F) {
    return any_of(instructions(F), losesFirstCase) ||
           any_of(instructions(F), hintsAtLoop);
  });
}

void widenSwitches(Module &M) {
  for (Function &F : M.getFunctionDefs()) {
    for (Instruction &I : make_filter_range(instructions(F), hintsAtLoop))
      I.setMetadata(LLVMContext::MD_loop, nullptr);
    for (BasicBlock &Block : F)
      if (losesFirstCase(*Block.getTerminator())) {
        auto &Switch = *cast<SwitchInst>(Block.getTerminator());
        Switch.getDefaultDest()->removePredecessor(&Block);
        Switch.setDefaultDest(Switch.case_begin()->getCaseSuccessor());
        Switch.removeCase(Switch.case_begin());
        Switch.setMetadata(LLVMContext::MD_prof, nullptr);
      }
    EliminateUnreachableBlocks(F);
  }
  for (SwitchInst *Switch : narrowSwitches(M)) {
    IRBuilder<> B(Switch);
    Value *Narrow = Switch->getCondition();
    Value *Source = isa<TruncInst>(Narrow)
                        ? cast<TruncInst>(Narrow)->getOperand(0)
                        : Narrow;
    Switch->setCondition(
        B.CreateAnd(B.CreateZExtOrTrunc(Source, B.getInt32Ty()),
                    cast<IntegerType>(Narrow->getType())->getBitMask()));
    for (auto &Case : Switch->cases())
      Case.setValue(B.getInt32(Case.getCaseValue()->getZExtValue()));
    RecursivelyDeleteTriviallyDeadInstructions(Narrow);
  }
}

/// LLVM would test the bits, which a value of minimum precision does not have.
static bool classifiesHalf(const Function &F) {
  return is_contained<Intrinsic::ID>(
             {Intrinsic::is_fpclass, Intrinsic::dx_isnan, Intrinsic::dx_isinf},
             F.getIntrinsicID()) &&
         F.getArg(0)->getType()->getScalarType()->isHalfTy() &&
         !hasNativeLowPrecision(*F.getParent());
}

static bool isIdiom(const Function &F) {
  return classifiesHalf(F) ||
         is_contained({Intrinsic::bswap, Intrinsic::copysign, Intrinsic::ldexp,
                       Intrinsic::uadd_sat, Intrinsic::scmp, Intrinsic::ucmp},
                      F.getIntrinsicID());
}

static Value *swapBytes(IRBuilderBase &B, Value *X) {
  constexpr uint64_t Byte = 0xff;
  const unsigned Bits = X->getType()->getScalarSizeInBits();
  Value *Swapped = B.CreateLShr(X, Bits - 8);
  for (unsigned Low = 0; Low < Bits - 8; Low += 8)
    Swapped =
        B.CreateOr(Swapped, B.CreateShl(B.CreateAnd(B.CreateLShr(X, Low), Byte),
                                        Bits - 8 - Low));
  return Swapped;
}

static Value *copySign(IRBuilderBase &B, Value *Size, Value *Sign) {
  Type *Ty = Size->getType();
  // A value of minimum precision has no bits that could be cast.
  if (Ty->getScalarType()->isHalfTy()) {
    Type *Wide = Ty->getWithNewType(B.getFloatTy());
    Size = B.CreateFPExt(Size, Wide);
    return B.CreateFPTrunc(copySign(B, Size, B.CreateFPExt(Sign, Wide)), Ty);
  }
  const APInt Mask = APInt::getSignMask(Ty->getScalarSizeInBits());
  Type *Bits = Ty->getWithNewType(B.getIntNTy(Mask.getBitWidth()));
  Value *Low = B.CreateAnd(B.CreateBitCast(Size, Bits), ~Mask);
  Value *High = B.CreateAnd(B.CreateBitCast(Sign, Bits), Mask);
  return B.CreateBitCast(B.CreateOr(Low, High), Ty);
}

static Value *spellOut(IntrinsicInst &Call) {
  IRBuilder<> B(&Call);
  Type *Ty = Call.getType();
  Value *X = Call.getArgOperand(0);
  if (classifiesHalf(*Call.getCalledFunction())) {
    SmallVector<Value *> Arguments(Call.args());
    Arguments[0] =
        B.CreateFPExt(X, X->getType()->getWithNewType(B.getFloatTy()));
    return B.CreateIntrinsic(Ty, Call.getIntrinsicID(), Arguments);
  }
  if (Call.getIntrinsicID() == Intrinsic::bswap)
    return swapBytes(B, X);
  Value *Y = Call.getArgOperand(1);
  switch (Call.getIntrinsicID()) {
  case Intrinsic::copysign:
    return copySign(B, X, Y);
  case Intrinsic::ldexp:
    return B.CreateFMul(
        X, B.CreateUnaryIntrinsic(Intrinsic::exp2, B.CreateSIToFP(Y, Ty)));
  case Intrinsic::uadd_sat:
    return B.CreateAdd(
        B.CreateBinaryIntrinsic(Intrinsic::umin, X, B.CreateNot(Y)), Y);
  default: {
    const auto &Order = cast<CmpIntrinsic>(Call);
    Value *Above = B.CreateICmp(Order.getGTPredicate(), X, Y);
    Value *Below = B.CreateICmp(Order.getLTPredicate(), X, Y);
    return B.CreateSub(B.CreateZExt(Above, Ty), B.CreateZExt(Below, Ty));
  }
  }
}

/// Null unless \p U searches a constant for its first bit. LLVM folds none of
/// these, and a constant of 64 bits would cost a shader flag.
static Constant *foldBitSearch(const User *U) {
  const auto *Call = dyn_cast<IntrinsicInst>(U);
  if (!Call || !isa<ConstantInt>(Call->getOperand(0)))
    return nullptr;
  const APInt &Bits = cast<ConstantInt>(Call->getOperand(0))->getValue();
  auto Found = [&](unsigned Place) {
    return Place < Bits.getBitWidth() ? ConstantInt::get(U->getType(), Place)
                                      : Constant::getAllOnesValue(U->getType());
  };
  switch (Call->getIntrinsicID()) {
  case Intrinsic::dx_firstbitlow:
    return Found(Bits.countr_zero());
  case Intrinsic::dx_firstbituhigh:
    return Found(Bits.countl_zero());
  case Intrinsic::dx_firstbitshigh:
    return Found(Bits.getNumSignBits());
  default:
    return nullptr;
  }
}

bool hasIdioms(const Module &M) {
  return any_of(M, [](const Function &F) {
    return isIdiom(F) || any_of(F.users(), foldBitSearch);
  });
}

void expandIdioms(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    for (User *U : make_early_inc_range(F.users()))
      if (Constant *Place = foldBitSearch(U)) {
        U->replaceAllUsesWith(Place);
        cast<Instruction>(U)->eraseFromParent();
      }
    if (!isIdiom(F))
      continue;
    for (User *U : make_early_inc_range(F.users())) {
      auto *Call = cast<IntrinsicInst>(U);
      Call->replaceAllUsesWith(spellOut(*Call));
      Call->eraseFromParent();
    }
    F.eraseFromParent();
  }
}

} // namespace dxstep
