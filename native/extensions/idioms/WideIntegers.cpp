// The optimizer moves the bits of a vector or a struct as one wide integer,
// which DXIL lacks. Here each such integer becomes a vector of words:
//
//   %all = bitcast <4 x i64> %v to i256     %all = bitcast %v to <8 x i32>
//   %low = trunc i256 %all to i128          %low = shufflevector %all, <0, 1,
//   2, 3>

#include "extensions/idioms/Idioms.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/TargetFolder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

static bool isWide(const Value *V) {
  return V->getType()->isIntegerTy() && V->getType()->getIntegerBitWidth() > 64;
}

static bool touchesWide(const Instruction &I) {
  return isWide(&I) || any_of(I.operand_values(), isWide);
}

static unsigned bitsOf(const Value *V) {
  return V->getType()->getPrimitiveSizeInBits();
}

/// Nothing unless \p I is a logical shift by a constant.
static std::optional<unsigned> shiftOf(const Instruction &I) {
  const auto *Amount =
      I.isLogicalShift() ? dyn_cast<ConstantInt>(I.getOperand(1)) : nullptr;
  return Amount ? std::optional(Amount->getLimitedValue(bitsOf(&I)))
                : std::nullopt;
}

namespace {

/// Leaves each wide value as the cast of a vector, which its users look
/// through.
class Splitter {
public:
  explicit Splitter(Function &F)
      : F(F), B(F.getContext(), TargetFolder(F.getDataLayout())) {}

  void run() {
    SmallVector<Instruction *> Found;
    for (BasicBlock *Block : ReversePostOrderTraversal(&F))
      for (Instruction &I : *Block)
        if (touchesWide(I)) {
          Found.push_back(&I);
          Word = std::gcd(Word, shiftOf(I).value_or(0));
          if (isWide(&I))
            Word = std::gcd(Word, bitsOf(&I));
        }
    if (Word < 16)
      return;
    for (Instruction *I : Found)
      replace(*I);
    for (auto [Old, New] : Phis)
      for (auto [In, From] : zip(Old->incoming_values(), Old->blocks())) {
        B.SetInsertPoint(From->getTerminator());
        New->addIncoming(New->getBasicBlockIndex(From) < 0
                             ? words(In)
                             : New->getIncomingValueForBlock(From),
                         From);
      }
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
  }

private:
  Type *wordsFor(unsigned Bits) {
    return FixedVectorType::get(B.getIntNTy(Word), Bits / Word);
  }

  Value *words(Value *V) {
    if (auto *Cast = dyn_cast<BitCastInst>(V);
        Cast && V->getType()->getScalarSizeInBits() > 64)
      V = Cast->getOperand(0);
    return B.CreateBitCast(V, wordsFor(bitsOf(V)));
  }

  /// \p Bits of \p V from bit \p First on. Those outside it are 0.
  Value *slice(Value *V, int First, unsigned Bits) {
    const int Count = static_cast<int>(bitsOf(V) / Word);
    SmallVector<int> Mask;
    for (int At = First / static_cast<int>(Word); Mask.size() < Bits / Word;
         ++At)
      Mask.push_back(At >= 0 && At < Count ? At : Count);
    V = words(V);
    return B.CreateShuffleVector(V, Constant::getNullValue(V->getType()), Mask);
  }

  /// Null for true arithmetic, which HLSL cannot have.
  Value *redo(Instruction &I) {
    Value *First = I.getOperand(0);
    const unsigned Bits = bitsOf(&I);
    if (const std::optional<unsigned> Amount = shiftOf(I))
      return slice(First,
                   static_cast<int>(*Amount) *
                       (I.getOpcode() == Instruction::Shl ? -1 : 1),
                   Bits);
    if (I.isBitwiseLogicOp())
      return B.CreateNAryOp(I.getOpcode(),
                            {words(First), words(I.getOperand(1))});
    switch (I.getOpcode()) {
    case Instruction::BitCast:
    case Instruction::Freeze:
      return words(First);
    case Instruction::ExtractElement: {
      const auto *Index = dyn_cast<ConstantInt>(I.getOperand(1));
      return Index ? slice(First,
                           static_cast<int>(Index->getZExtValue() * Bits), Bits)
                   : nullptr;
    }
    case Instruction::ZExt:
      if (!isWide(First))
        First = B.CreateZExt(First, B.getIntNTy(alignTo(bitsOf(First), Word)));
      return slice(First, 0, Bits);
    case Instruction::Trunc:
      return slice(First, 0, alignTo(Bits, Word));
    case Instruction::Select: {
      Value *Yes = words(I.getOperand(1));
      return B.CreateSelect(First, Yes, words(I.getOperand(2)));
    }
    case Instruction::PHI:
      return Phis
          .emplace_back(cast<PHINode>(&I), B.CreatePHI(wordsFor(Bits), 0))
          .second;
    case Instruction::Load:
      return B.CreateAlignedLoad(wordsFor(Bits), First,
                                 getLoadStoreAlignment(&I));
    case Instruction::Store:
      I.setOperand(0, words(First));
      return nullptr;
    default:
      return nullptr;
    }
  }

  void replace(Instruction &I) {
    B.SetInsertPoint(&I);
    Value *New = redo(I);
    if (!New)
      return;
    if (isa<PHINode>(I))
      B.SetInsertPoint(I.getParent()->getFirstInsertionPt());
    const unsigned Bits = bitsOf(New);
    if (Bits == Word)
      New = B.CreateExtractElement(New, B.getInt32(0));
    New = Bits == bitsOf(&I)
              ? B.CreateBitCast(New, I.getType())
              : B.CreateTrunc(B.CreateBitCast(New, B.getIntNTy(Bits)),
                              I.getType());
    I.replaceAllUsesWith(New);
    Unused.append({&I, New});
  }

  Function &F;
  IRBuilder<TargetFolder> B;
  unsigned Word = 32;
  SmallVector<std::pair<PHINode *, PHINode *>> Phis;
  SmallVector<WeakTrackingVH> Unused;
};

} // namespace

bool hasWideIntegers(Module &M) {
  return any_of(
      M, [](Function &F) { return any_of(instructions(F), touchesWide); });
}

void splitWideIntegers(Module &M) {
  for (Function &F : M.getFunctionDefs())
    Splitter(F).run();
}

} // namespace dxstep
