// The rules on the metadata that is attached to instructions.

#include "validate/module/Checker.h"

using namespace llvm;
using namespace dxstep::operands;

namespace dxstep::validate {

using enum Rule;

static void checkHints(Checker &C, const Instruction &I, const MDNode &Node) {
  enum Hint : uint8_t { Branch = 1, Flatten = 2, ForceCase = 5 };
  if (!C.require(I.isTerminator(), MetaControlFlowHintNotOnControlFlow, I))
    return;
  SmallVector<uint64_t, 2> Hints;
  // They follow the node itself and its name.
  for (unsigned Field = 2; Field < Node.getNumOperands(); ++Field)
    Hints.push_back(numberAt(&Node, Field));
  for (uint64_t Given : Hints)
    C.require(Given == Branch || Given == Flatten || Given == ForceCase,
              MetaInvalidControlFlowHint, I);
  C.require(!is_contained(Hints, Branch) || !is_contained(Hints, Flatten),
            MetaBranchFlatten, I);
  C.require(!is_contained(Hints, ForceCase) || isa<SwitchInst>(I),
            MetaForceCaseOnSwitch, I);
}

/// A loop's node holds itself and at most one hint, which is about unrolling.
static bool isLoopNode(const MDNode *Loop) {
  SmallPtrSet<const MDNode *, 2> Seen;
  const MDNode *Hint = Loop;
  while (Hint && at(Hint, 0) == Hint && Seen.insert(Hint).second) {
    if (Hint->getNumOperands() != 2)
      return Hint->getNumOperands() == 1;
    Hint = nodeAt(Hint, 1);
  }
  if (!Hint || Hint == Loop || Hint->getNumOperands() > 2)
    return false;
  const StringRef Name = textAt(Hint, 0);
  return Name == "llvm.loop.unroll.full" ||
         Name == "llvm.loop.unroll.disable" ||
         (Name == "llvm.loop.unroll.count" && asNumber(valueAt(Hint, 1)));
}

/// Each node names its parent second, and may end in a number that is 0 or 1.
static bool isAliasTree(const MDNode *Node) {
  SmallPtrSet<const MDNode *, 4> Seen;
  for (; Node && Seen.insert(Node).second; Node = nodeAt(Node, 1)) {
    const unsigned Fields = Node->getNumOperands();
    if (Fields == 1)
      return isa_and_present<MDString>(at(Node, 0));
    if (Fields > 3 ||
        (Fields == 3 && asNumber(valueAt(Node, 2)).value_or(2) > 1))
      return false;
  }
  return false;
}

/// The number of a node that holds one and nothing else.
static std::optional<uint64_t> readMark(Checker &C, const Instruction &I,
                                        const MDNode &Node, StringRef Name) {
  const std::optional<uint64_t> Mark =
      Node.getNumOperands() == 1 ? asNumber(valueAt(&Node, 0)) : std::nullopt;
  C.require(Mark.has_value(), MetaWellFormed, I, "It is !" + Name + ".");
  return Mark;
}

static void checkPrecise(Checker &C, const Instruction &I, const MDNode &Node) {
  if (!C.Flags.has(Flag::MinimumPrecision))
    return;
  const uint64_t Mark = readMark(C, I, Node, "dx.precise").value_or(0);
  C.require(Mark <= 1, MetaValueRange, I, "!dx.precise must be 0 or 1.");
  auto IsNarrow = [](const Value *V) {
    return V->getType()->isHalfTy() || V->getType()->isIntegerTy(16);
  };
  C.require(Mark != 1 || none_of(I.operand_values(), IsNarrow),
            InstrMinPrecisionNotPrecise, I);
}

static void checkNonUniform(Checker &C, const Instruction &I,
                            const MDNode &Node) {
  C.require(C.IsLibrary && isa<GetElementPtrInst>(I), MetaUsed, I,
            "!dx.nonuniform belongs on a getelementptr in a library.");
  C.require(readMark(C, I, Node, "dx.nonuniform").value_or(1) == 1,
            MetaValueRange, I, "!dx.nonuniform must be 1.");
}

void checkAttachments(Checker &C, const Instruction &I) {
  if (!I.hasMetadataOtherThanDebugLoc())
    return;
  SmallVector<std::pair<unsigned, MDNode *>, 2> Attached;
  I.getAllMetadataOtherThanDebugLoc(Attached);
  SmallVector<StringRef, 64> Names;
  I.getContext().getMDKindNames(Names);
  for (auto [Kind, Node] : Attached) {
    const StringRef Name = Names[Kind];
    if (Name == "dx.controlflow.hints")
      checkHints(C, I, *Node);
    else if (Name == "dx.precise")
      checkPrecise(C, I, *Node);
    else if (Name == "dx.nonuniform")
      checkNonUniform(C, I, *Node);
    else if (Kind == LLVMContext::MD_loop)
      C.require(isLoopNode(Node), MetaWellFormed, I,
                "!llvm.loop may hold one hint, and only about unrolling.");
    else if (Kind == LLVMContext::MD_tbaa)
      C.require(isAliasTree(Node), MetaWellFormed, I, "It is !tbaa.");
    else
      C.require(Kind == LLVMContext::MD_range ||
                    Kind == LLVMContext::MD_noalias ||
                    Kind == LLVMContext::MD_alias_scope,
                MetaUsed, I, "It is !" + Name + ".");
  }
}

} // namespace dxstep::validate
