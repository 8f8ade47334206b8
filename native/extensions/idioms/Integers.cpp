// The optimizer computes in as few bits as it can, and DXIL has no such widths.
// LLVM's own repair, for bytes alone, drops the truncation. Here each operation
// is done in a whole word, on operands whose upper bits are made right:
//
//   %low = trunc i32 %x to i8          %low = and i32 %x, 255
//   %rest = urem i8 %low, 7            %rest = urem i32 %low, 7

#include "extensions/idioms/Idioms.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

static bool isNarrow(Type *Ty, bool KeepShorts) {
  const unsigned Bits = Ty->isIntegerTy() ? Ty->getIntegerBitWidth() : 1;
  return Bits != 1 && Bits != 32 && Bits < 64 && !(KeepShorts && Bits == 16);
}

/// Whether \p I takes a vector for components of another size, or for a scalar.
static bool regroups(const Instruction &I) {
  return isa<BitCastInst>(I) &&
         I.getType()->getScalarSizeInBits() !=
             I.getOperand(0)->getType()->getScalarSizeInBits();
}

namespace {

/// Leaves each narrow value as the truncation of a word, which its users then
/// look through.
class Widener {
public:
  Widener(Function &F, bool KeepShorts)
      : F(F), B(F.getContext()), KeepShorts(KeepShorts) {}

  void run() {
    for (BasicBlock *Block : ReversePostOrderTraversal(&F))
      for (Instruction &I : make_early_inc_range(*Block))
        if (narrow(&I) || regroups(I) || isa<ExtractElementInst>(I) ||
            (I.getNumOperands() && narrow(I.getOperand(0))))
          replace(I);
    for (auto [Old, New] : Phis) {
      for (auto [In, From] : zip(Old->incoming_values(), Old->blocks())) {
        B.SetInsertPoint(From->getTerminator());
        New->addIncoming(New->getBasicBlockIndex(From) < 0
                             ? extend(In, /*Signed=*/false)
                             : New->getIncomingValueForBlock(From),
                         From);
      }
    }
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
  }

private:
  bool narrow(Value *V) const { return isNarrow(V->getType(), KeepShorts); }

  Type *wordFor(Value *V) {
    return narrow(V)
               ? B.getIntNTy(alignTo(V->getType()->getIntegerBitWidth(), 32))
               : V->getType();
  }

  /// A word with any upper bits.
  Value *low(Value *V) {
    if (!narrow(V))
      return V;
    auto *Cut = dyn_cast<TruncInst>(V);
    return B.CreateZExtOrTrunc(Cut ? Cut->getOperand(0) : V, wordFor(V));
  }

  Value *extend(Value *V, bool Signed) {
    if (!narrow(V) || !isa<TruncInst>(V))
      return narrow(V) ? B.CreateIntCast(V, wordFor(V), Signed) : V;
    const unsigned Bits = V->getType()->getIntegerBitWidth();
    const unsigned Spare = alignTo(Bits, 32) - Bits;
    return Signed ? B.CreateAShr(B.CreateShl(low(V), Spare), Spare)
                  : B.CreateAnd(low(V), maskTrailingOnes<uint64_t>(Bits));
  }

  /// Null unless the components of the vector are known.
  Value *join(BitCastInst &Cast) {
    auto *Parts = cast<FixedVectorType>(Cast.getSrcTy());
    const unsigned Bits = Parts->getScalarSizeInBits();
    Type *Word =
        B.getIntNTy(alignTo(Cast.getType()->getScalarSizeInBits(), 32));
    Value *All = Constant::getNullValue(Word);
    for (unsigned I : seq(Parts->getNumElements())) {
      Value *Part = findScalarElement(Cast.getOperand(0), I);
      if (!Part)
        return nullptr;
      Part = extend(B.CreateBitCast(Part, B.getIntNTy(Bits)), /*Signed=*/false);
      All = B.CreateOr(
          B.CreateShl(B.CreateZExt(Part, Word), uint64_t{I} * Bits), All);
    }
    return fromWord(All, Cast);
  }

  /// Null unless the vector is cast from a scalar.
  Value *split(ExtractElementInst &I) {
    auto *Cast = dyn_cast<BitCastInst>(I.getVectorOperand());
    if (!Cast || Cast->getSrcTy()->isVectorTy())
      return nullptr;
    Value *Whole = low(
        B.CreateBitCast(Cast->getOperand(0),
                        B.getIntNTy(Cast->getSrcTy()->getScalarSizeInBits())));
    Value *Index = B.CreateZExtOrTrunc(I.getIndexOperand(), Whole->getType());
    Value *First = B.CreateMul(
        Index,
        ConstantInt::get(Whole->getType(), I.getType()->getScalarSizeInBits()));
    return fromWord(B.CreateLShr(Whole, First), I);
  }

  Value *fromWord(Value *Word, Instruction &For) {
    Type *Ty = wordFor(&For);
    return B.CreateBitCast(
        B.CreateZExtOrTrunc(Word, B.getIntNTy(Ty->getScalarSizeInBits())), Ty);
  }

  Value *redoCast(CastInst &I) {
    Value *From = I.getOperand(0);
    const bool Signed = isa<SExtInst, SIToFPInst>(I);
    if (isa<TruncInst>(I))
      return B.CreateZExtOrTrunc(low(From), wordFor(&I));
    if (isa<ZExtInst, SExtInst>(I))
      return B.CreateIntCast(extend(From, Signed), wordFor(&I), Signed);
    if (isa<UIToFPInst, SIToFPInst, FPToUIInst, FPToSIInst>(I))
      return B.CreateCast(I.getOpcode(), extend(From, Signed), wordFor(&I));
    return regroups(I) && !I.getType()->isVectorTy()
               ? join(cast<BitCastInst>(I))
               : nullptr;
  }

  Value *redoCall(IntrinsicInst &Call) {
    Value *Own = Call.getArgOperand(0);
    switch (Call.getIntrinsicID()) {
    case Intrinsic::ctpop:
      return B.CreateUnaryIntrinsic(Intrinsic::ctpop,
                                    extend(Own, /*Signed=*/false));
    case Intrinsic::bitreverse:
      return B.CreateLShr(
          B.CreateUnaryIntrinsic(Intrinsic::bitreverse, low(Own)),
          wordFor(Own)->getIntegerBitWidth() -
              Own->getType()->getIntegerBitWidth());
    default:
      return nullptr;
    }
  }

  /// Null for what has to stay narrow, such as a load.
  Value *redo(Instruction &I) {
    auto Both = [&](bool Signed) {
      return std::array{extend(I.getOperand(0), Signed),
                        extend(I.getOperand(1), Signed)};
    };
    if (auto *Cast = dyn_cast<CastInst>(&I))
      return redoCast(*Cast);
    if (auto *Extract = dyn_cast<ExtractElementInst>(&I))
      return split(*Extract);
    if (auto *Phi = dyn_cast<PHINode>(&I))
      return Phis.emplace_back(Phi, B.CreatePHI(wordFor(Phi), 0)).second;
    if (isa<BinaryOperator>(I))
      return B.CreateNAryOp(
          I.getOpcode(),
          Both(is_contained(
              {Instruction::SDiv, Instruction::SRem, Instruction::AShr},
              I.getOpcode())));
    if (auto *Test = dyn_cast<ICmpInst>(&I)) {
      auto [Left, Right] = Both(Test->isSigned());
      return B.CreateICmp(Test->getPredicate(), Left, Right);
    }
    if (auto *Extreme = dyn_cast<MinMaxIntrinsic>(&I))
      return B.CreateIntrinsic(wordFor(&I), Extreme->getIntrinsicID(),
                               Both(Extreme->isSigned()));
    if (isa<SelectInst>(I)) {
      Value *Yes = low(I.getOperand(1));
      return B.CreateSelect(I.getOperand(0), Yes, low(I.getOperand(2)));
    }
    if (auto *Call = dyn_cast<IntrinsicInst>(&I))
      return redoCall(*Call);
    return isa<FreezeInst>(I) ? low(I.getOperand(0)) : nullptr;
  }

  void replace(Instruction &I) {
    B.SetInsertPoint(&I);
    Value *Word = redo(I);
    if (!Word)
      return;
    if (isa<PHINode>(I))
      B.SetInsertPoint(I.getParent()->getFirstInsertionPt());
    Value *Result = narrow(&I) ? B.CreateTrunc(Word, I.getType()) : Word;
    I.replaceAllUsesWith(Result);
    // A handle that is made before the replacement would follow it.
    Unused.append({&I, Result});
  }

  Function &F;
  IRBuilder<> B;
  bool KeepShorts;
  SmallVector<std::pair<PHINode *, PHINode *>> Phis;
  SmallVector<WeakTrackingVH> Unused;
};

} // namespace

bool hasNarrowIntegers(Module &M, bool KeepShorts) {
  return any_of(M, [&](Function &F) {
    return any_of(instructions(F), [&](Instruction &I) {
      return regroups(I) || isNarrow(I.getType()->getScalarType(), KeepShorts);
    });
  });
}

void widenIntegers(Module &M, bool KeepShorts) {
  for (Function &F : M)
    if (!F.isDeclaration())
      Widener(F, KeepShorts).run();
}

} // namespace dxstep
