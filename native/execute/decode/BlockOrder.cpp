// Lays out loops as the source had them. In
//
//   for (...) { if (c) { A; break; } }
//   B;
//
// both A and B are outside LLVM's loop. But lanes run A in the iteration in
// which they leave, and B all together, so A has to be placed in the loop.
// Convergence tokens say which is which; once they are stripped, B is taken to
// be where the loop's own condition leads.

#include "execute/decode/BlockOrder.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace dxstep::exec;

namespace {
class Layout {
public:
  explicit Layout(Function &F);
  std::vector<Stop> take() { return std::move(Order); }

private:
  SmallVector<BasicBlock *> blocksBeforeBreak(const Loop &L) const;
  bool encloses(const Loop *Outer, const Loop *Inner) const;
  void adopt(const Loop &L, SmallVector<BasicBlock *> Work);
  void emit(const Loop *L);

  DominatorTree Dominators;
  LoopInfo Loops;
  bool HasTokens = false;
  /// These begin as LoopInfo has them. Null is the function.
  DenseMap<const BasicBlock *, const Loop *> Owner;
  DenseMap<const Loop *, const Loop *> Parent;
  /// A loop's own blocks, and the headers of the loops directly in it.
  DenseMap<const Loop *, SmallVector<const BasicBlock *>> Contents;
  std::vector<Stop> Order;
};
} // namespace

static BasicBlock *exitOf(const Loop &L, BasicBlock *From) {
  if (From)
    for (BasicBlock *Next : successors(From))
      if (!L.contains(Next))
        return Next;
  return nullptr;
}

static BasicBlock *normalExit(const Loop &L) {
  BasicBlock *FromHeader = exitOf(L, L.getHeader());
  BasicBlock *FromLatch = exitOf(L, L.getLoopLatch());
  // A rotated loop tests in its latch, and its breaks lead to the same block.
  bool Rotated = FromLatch && !FromLatch->getUniquePredecessor() &&
                 !isa<ReturnInst>(FromLatch->getFirstNonPHIIt());
  return FromHeader && !Rotated ? FromHeader : FromLatch;
}

SmallVector<BasicBlock *> Layout::blocksBeforeBreak(const Loop &L) const {
  SmallVector<BasicBlock *> Found;
  if (HasTokens) {
    for (Instruction &I : *L.getHeader())
      if (isa<ConvergenceControlInst>(I))
        for (User *U : I.users())
          Found.push_back(cast<Instruction>(U)->getParent());
    return Found;
  }
  BasicBlock *Normal = normalExit(L);
  SmallVector<BasicBlock *> Exits, Region;
  L.getUniqueExitBlocks(Exits);
  for (BasicBlock *Exit : Exits) {
    if (!Normal || Exit == Normal || !Exit->getUniquePredecessor())
      continue;
    Dominators.getDescendants(Exit, Region);
    Found.append(Region);
  }
  return Found;
}

bool Layout::encloses(const Loop *Outer, const Loop *Inner) const {
  while (Inner && Inner != Outer)
    Inner = Parent.lookup(Inner);
  return Inner == Outer;
}

/// Moves the blocks into \p L, with all that lies between it and them.
void Layout::adopt(const Loop &L, SmallVector<BasicBlock *> Work) {
  SmallPtrSet<BasicBlock *, 16> Seen;
  while (!Work.empty()) {
    BasicBlock *Block = Work.pop_back_val();
    if (L.contains(Block) || !Dominators.isReachableFromEntry(Block) ||
        !Dominators.dominates(L.getHeader(), Block) ||
        !Seen.insert(Block).second)
      continue;
    append_range(Work, predecessors(Block));
    const Loop *Now = Owner[Block];
    if (encloses(Now, &L)) {
      Owner[Block] = &L;
      continue;
    }
    while (!encloses(Parent.lookup(Now), &L))
      Now = Parent.lookup(Now);
    if (Now != &L)
      Parent[Now] = &L;
  }
}

void Layout::emit(const Loop *L) {
  for (const BasicBlock *Block : Contents.lookup(L)) {
    if (Owner[Block] == L) {
      Order.push_back({Block});
      continue;
    }
    emit(Owner[Block]);
    Order.push_back({Block, /*EndsLoop=*/true});
  }
}

Layout::Layout(Function &F) : Dominators(F), Loops(Dominators) {
  ReversePostOrderTraversal<Function *> Blocks(&F);
  for (BasicBlock *Block : Blocks) {
    Owner[Block] = Loops.getLoopFor(Block);
    HasTokens |= any_of(*Block, IsaPred<ConvergenceControlInst>);
  }
  SmallVector<Loop *, 4> OuterFirst = Loops.getLoopsInPreorder();
  for (const Loop *L : OuterFirst)
    Parent[L] = L->getParentLoop();
  for (const Loop *L : OuterFirst)
    adopt(*L, blocksBeforeBreak(*L));
  for (BasicBlock *Block : Blocks) {
    const Loop *L = Owner[Block];
    Contents[L].push_back(Block);
    if (L && L->getHeader() == Block)
      Contents[Parent[L]].push_back(Block);
  }
  emit(nullptr);
}

std::vector<Stop> dxstep::exec::orderBlocks(const Function &F) {
  // The analyses only read the function.
  return Layout(const_cast<Function &>(F)).take();
}
