#include "extensions/operations/Trips.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace dxstep {

namespace {
/// What the constants of a loop decide in one trip through it.
struct Trip {
  DenseMap<Value *, Value *> Constants;
  DenseSet<std::pair<BasicBlock *, BasicBlock *>> Edges;

  Value *valueOf(Value *V) const { return Constants.lookup_or(V, V); }

  bool reaches(BasicBlock *Block) const {
    return any_of(predecessors(Block), [&](BasicBlock *From) {
      return Edges.contains({From, Block});
    });
  }

  Value *choiceOf(PHINode &Phi) const {
    SmallPtrSet<Value *, 2> Given;
    for (auto [From, V] : zip(Phi.blocks(), Phi.incoming_values()))
      if (Edges.contains({From, Phi.getParent()}))
        Given.insert(valueOf(V));
    return Given.size() == 1 ? *Given.begin() : nullptr;
  }

  /// \p Before has the edges into \p Block; null if they are not all known.
  void run(BasicBlock &Block, const Trip *Before) {
    for (Instruction &I : Block) {
      Value *Result = nullptr;
      if (auto *Phi = dyn_cast<PHINode>(&I))
        Result = Before ? Before->choiceOf(*Phi) : nullptr;
      else if (!I.use_empty())
        Result = simplifyInstructionWithOperands(
            &I,
            map_to_vector(I.operand_values(),
                          [&](Value *V) { return valueOf(V); }),
            {Block.getDataLayout()});
      if (isa_and_present<Constant>(Result))
        Constants[&I] = Result;
    }
    auto *Branch = dyn_cast<CondBrInst>(Block.getTerminator());
    if (auto *Taken = dyn_cast_if_present<ConstantInt>(
            Branch ? valueOf(Branch->getCondition()) : nullptr))
      Edges.insert({&Block, Branch->getSuccessor(Taken->isZero())});
    else
      for (BasicBlock *To : successors(&Block))
        Edges.insert({&Block, To});
  }
};
} // namespace

unsigned countTrips(Loop &L, LoopInfo &Loops, int64_t Room) {
  LoopBlocksRPO Order(&L);
  Order.perform(&Loops);
  Trip Last;
  Last.Edges.insert({L.getLoopPreheader(), L.getHeader()});
  unsigned Count = 0;
  for (; Last.reaches(L.getHeader()); ++Count) {
    Trip This;
    for (BasicBlock *Block : Order) {
      Room -= Block->size();
      if (Block == L.getHeader())
        This.run(*Block, &Last);
      else if (This.reaches(Block))
        This.run(*Block, Loops.isLoopHeader(Block) ? nullptr : &This);
    }
    if (Room < 0)
      return 0;
    Last = std::move(This);
  }
  return Count;
}

} // namespace dxstep
