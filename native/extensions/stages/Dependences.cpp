// Works out which outputs depend on which inputs and on the view, from DXIL.
//
// A value depends on what its operands do, and on what decides whether its
// block runs. A variable depends on all that is ever stored in it. That is
// repeated until nothing more is added.

#include "dxil/Operands.h"
#include "dxil/ViewIDState.h"
#include "extensions/stages/Stages.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include <bitset>

using namespace llvm;

namespace dxstep {

constexpr unsigned Scalars = SignatureRegisters * RegisterWidth;
/// First come the inputs, then a domain shader's patch constants, then the
/// view.
constexpr unsigned ViewBit = 2 * Scalars;
using Sources = std::bitset<ViewBit + 1>;

namespace {

class Analysis {
public:
  explicit Analysis(const Signatures &S) : S(S) {}

  void run(Module &M) {
    for (Function &F : M.getFunctionDefs())
      findDeciders(F);
    while (std::exchange(Changed, false))
      for (Function &F : M.getFunctionDefs())
        for (const BasicBlock *Block : ReversePostOrderTraversal(&F))
          visit(*Block);
  }

  /// By stream and by component.
  std::array<std::array<Sources, Scalars>, MaxStreams> Outputs;
  std::array<Sources, Scalars> PatchOutputs;

private:
  void findDeciders(Function &F) {
    const PostDominatorTree Tree(F);
    for (const BasicBlock &Block : F)
      for (const BasicBlock *Next : successors(&Block))
        for (const DomTreeNode *Node = Tree.getNode(Next);
             Node && Node != Tree.getNode(&Block)->getIDom();
             Node = Node->getIDom())
          Deciders[Node->getBlock()].push_back(Block.getTerminator());
  }

  void add(Sources &To, const Sources &More) {
    Changed |= (More & ~To).any();
    To |= More;
  }

  void visit(const BasicBlock &Block) {
    Sources Control;
    for (const Instruction *Branch : Deciders.lookup(&Block))
      Control |= Known.lookup(Branch);
    for (const Instruction &I : Block)
      visit(I, Control);
  }

  void visit(const Instruction &I, Sources Found) {
    // A function stands for its result, and a variable for its content.
    for (const Value *Operand : I.operand_values()) {
      Found |= Known.lookup(Operand);
      if (Operand->getType()->isPointerTy())
        Found |= Known.lookup(getUnderlyingObject(Operand));
    }
    if (const auto *Phi = dyn_cast<PHINode>(&I))
      for (const BasicBlock *From : Phi->blocks())
        Found |= Known.lookup(From->getTerminator());
    if (operands::opcodeOf(I) == opcodes::ViewID)
      Found.set(ViewBit);
    if (const std::optional<SignatureAccess> Access = matchSignatureAccess(I))
      visit(*Access, Found);

    if (isa<ReturnInst>(I))
      add(Known[I.getFunction()], Found);
    for (const Value *Operand : I.operand_values())
      if (I.mayWriteToMemory() && Operand->getType()->isPointerTy() &&
          !isa<Function>(Operand))
        add(Known[getUnderlyingObject(Operand)], Found);
    if (Found.any())
      add(Known[&I], Found);
  }

  void visit(const SignatureAccess &Access, Sources &Found) {
    const Signature &Elements = S.*Access.Of;
    if (Access.ID >= Elements.size() || !Elements[Access.ID].hasRegister())
      return;
    const SignatureElement &E = Elements[Access.ID];
    const bool IsPatch = Access.Of == &Signatures::PatchConstants;
    for (unsigned Row : seq(E.rows())) {
      const unsigned At = E.scalar(Row, Access.Column);
      if (Access.Row.value_or(Row) != Row || At >= Scalars)
        continue;
      if (Access.Stored)
        add(IsPatch ? PatchOutputs[At] : Outputs[E.Stream][At], Found);
      else if (Access.Of == &Signatures::Outputs)
        Found |= Outputs[0][At];
      else
        Found.set(IsPatch ? Scalars + At : At);
    }
  }

  const Signatures &S;
  DenseMap<const BasicBlock *, SmallVector<const Instruction *, 2>> Deciders;
  DenseMap<const Value *, Sources> Known;
  bool Changed = true;
};

} // namespace

static void fill(DependenceTable &Table, ArrayRef<Sources> Outputs,
                 unsigned FirstInput) {
  for (unsigned Output : seq(Table.Outputs)) {
    const uint32_t Bit = 1U << Output % 32;
    if (!Table.OnView.empty() && Outputs[Output][ViewBit])
      Table.OnView[Output / 32] |= Bit;
    for (unsigned Input : seq(Table.Inputs))
      if (Outputs[Output][FirstInput + Input])
        Table.OnInputs[(Input * Table.words()) + (Output / 32)] |= Bit;
  }
}

bool isGraphicsShader(const Module &M) {
  return is_contained({Triple::Vertex, Triple::Hull, Triple::Domain,
                       Triple::Geometry, Triple::Pixel, Triple::Mesh},
                      M.getTargetTriple().getEnvironment());
}

void recordDependences(Module &M) {
  const auto Entries = readEntryRecords(M);
  const std::optional<Signatures> S =
      Entries.empty()
          ? std::nullopt
          : expectedToOptional(readSignatures(Entries[0].signatures()));
  if (!S)
    return;
  Analysis Found(*S);
  Found.run(M);
  ViewIDState State(M, *S, FlagMasks{Entries[0].flags()}.has(Flag::ViewID));
  for (auto [Table, Outputs] : zip(State.Streams, Found.Outputs))
    fill(Table, Outputs, 0);
  if (M.getTargetTriple().getEnvironment() == Triple::Domain)
    fill(State.Patch, Found.Outputs[0], Scalars);
  else
    fill(State.Patch, Found.PatchOutputs, 0);
  writeViewIDState(M, std::move(State));
}

} // namespace dxstep
