// The command "control-flow": the blocks and edges of one function after a
// step, together with those that the step removed.

#include "api/ControlFlowCommand.h"
#include "inspect/Snapshot.h"
#include "support/Command.h"
#include "support/LineDiff.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include <set>

using namespace llvm;
using namespace dxstep;

namespace {
/// A function before and after the step. It may be missing on one side.
struct Versions {
  const Function *Old = nullptr;
  const Function *New = nullptr;

  size_t blocks() const {
    return (Old ? Old->size() : 0) + (New ? New->size() : 0);
  }
};

/// Finds which old block each new one was. A label says so where there is one.
/// Numbers shift, so a block without a label is known by its instructions, or
/// else by the branch that leads to it.
class Matching {
public:
  explicit Matching(Versions Both);

  const BasicBlock *newOf(const BasicBlock &Old) const {
    return NewOf.lookup(&Old);
  }

private:
  bool pair(const BasicBlock &Old, const BasicBlock &New);
  void pairByShape(const Function &Old, const Function &New);

  DenseMap<const BasicBlock *, const BasicBlock *> NewOf;
  DenseSet<const BasicBlock *> Taken;
};
} // namespace

bool Matching::pair(const BasicBlock &Old, const BasicBlock &New) {
  bool Differ =
      Old.hasName() && New.hasName() && Old.getName() != New.getName();
  if (Differ || NewOf.contains(&Old) || !Taken.insert(&New).second)
    return false;
  NewOf[&Old] = &New;
  return true;
}

void Matching::pairByShape(const Function &Old, const Function &New) {
  auto ListShapes = [](const Function &F) {
    std::string Text;
    for (const BasicBlock &Block : F) {
      for (const Instruction &I : Block)
        Text += I.getOpcodeName() + utostr(I.getNumOperands());
      Text += '\n';
    }
    return Text;
  };
  std::string OldShapes = ListShapes(Old), NewShapes = ListShapes(New);
  std::vector<Edit> Edits =
      diffLines(splitLines(OldShapes), splitLines(NewShapes));
  Edits.push_back({.At = Old.size()});
  auto Left = Old.begin(), Right = New.begin();
  size_t At = 0;
  for (const Edit &Change : Edits) {
    for (; At < Change.At; ++At)
      pair(*Left++, *Right++);
    At += Change.Remove;
    std::advance(Left, Change.Remove);
    std::advance(Right, Change.Insert.size());
  }
}

Matching::Matching(Versions Both) {
  if (!Both.Old || !Both.New)
    return;
  StringMap<const BasicBlock *> Labelled;
  for (const BasicBlock &Block : *Both.New)
    if (Block.hasName())
      Labelled[Block.getName()] = &Block;
  for (const BasicBlock &Block : *Both.Old)
    if (const BasicBlock *Same = Labelled.lookup(Block.getName()))
      pair(Block, *Same);
  pair(Both.Old->front(), Both.New->front());
  pairByShape(*Both.Old, *Both.New);

  SmallVector<const BasicBlock *> Pending(make_pointer_range(*Both.Old));
  while (!Pending.empty()) {
    const BasicBlock *Old = Pending.pop_back_val();
    const BasicBlock *New = newOf(*Old);
    if (New && succ_size(Old) == succ_size(New))
      for (auto [From, To] : zip(successors(Old), successors(New)))
        if (pair(*From, *To))
          Pending.push_back(From);
  }
}

static std::string nameOf(const Value &V, ModuleSlotTracker &Slots) {
  if (V.hasName())
    return V.getName().str();
  std::string Number;
  raw_string_ostream OS(Number);
  V.printAsOperand(OS, /*PrintType=*/false, Slots);
  return Number;
}

/// Each block that \p Block leads to, once, with the cases in which it does.
static MapVector<const BasicBlock *, SmallVector<std::string, 1>>
listExits(const BasicBlock &Block) {
  MapVector<const BasicBlock *, SmallVector<std::string, 1>> Exits;
  if (const auto *Switch = dyn_cast<SwitchInst>(&Block.back())) {
    for (const auto &Case : Switch->cases())
      Exits[Case.getCaseSuccessor()].push_back(
          toString(Case.getCaseValue()->getValue(), 10, /*Signed=*/true));
    Exits[Switch->getDefaultDest()].push_back("default");
  } else if (const auto *Branch = dyn_cast<CondBrInst>(&Block.back())) {
    Exits[Branch->getSuccessor(0)].push_back("true");
    Exits[Branch->getSuccessor(1)].push_back("false");
  } else {
    for (const BasicBlock *Next : successors(&Block))
      Exits.try_emplace(Next);
  }
  return Exits;
}

static std::vector<api::SourcePlace> listSources(const BasicBlock &Block,
                                                 const Snapshot &Step) {
  std::set<std::pair<std::string, unsigned>> Seen;
  std::vector<api::SourcePlace> Places;
  for (const Instruction &I : Block)
    if (auto At = Step.source(I); At && Seen.emplace(At->File, At->Line).second)
      Places.push_back({.File = At->File, .Line = At->Line});
  return Places;
}

namespace {
class GraphBuilder {
public:
  GraphBuilder(Versions Both, api::ControlFlow &Graph)
      : Same(Both), Graph(Graph) {}

  /// The new side comes first. What the old one also has is then marked kept.
  void add(const Function &F, const Snapshot &Step, api::FlowChange Change) {
    addBlocks(F, Step, Change);
    addEdges(F, Change);
  }

private:
  void addBlocks(const Function &F, const Snapshot &Step,
                 api::FlowChange Change);
  void addEdges(const Function &F, api::FlowChange Change);

  Matching Same;
  api::ControlFlow &Graph;
  DenseMap<const BasicBlock *, size_t> Blocks;
  DenseMap<std::pair<size_t, size_t>, size_t> Edges;
};
} // namespace

void GraphBuilder::addBlocks(const Function &F, const Snapshot &Step,
                             api::FlowChange Change) {
  ModuleSlotTracker Slots(F.getParent());
  Slots.incorporateFunction(F);
  for (const BasicBlock &Block : F) {
    const BasicBlock *Twin = Same.newOf(Block);
    size_t Index = Twin ? Blocks.lookup(Twin) : Graph.Blocks.size();
    Blocks[&Block] = Index;
    if (!Twin)
      Graph.Blocks.push_back({.Name = nameOf(Block, Slots),
                              .End = Block.back().getOpcodeName(),
                              .Source = listSources(Block, Step)});
    api::FlowBlock &Node = Graph.Blocks[Index];
    Node.Change = Twin ? api::FlowChange::Kept : Change;
    (Change == api::FlowChange::Added ? Node.After : Node.Before) =
        api::BlockLines{.First = Step.irLine(Block.front()),
                        .Last = Step.irLine(Block.back()),
                        .Instructions = Block.size()};
  }
}

void GraphBuilder::addEdges(const Function &F, api::FlowChange Change) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> Found;
  FindFunctionBackedges(F, Found);
  DenseSet<std::pair<const BasicBlock *, const BasicBlock *>> Back(
      Found.begin(), Found.end());
  for (const BasicBlock &Block : F) {
    for (const auto &[Next, Cases] : listExits(Block)) {
      size_t From = Blocks.lookup(&Block), To = Blocks.lookup(Next);
      auto [Known, IsNew] = Edges.try_emplace({From, To}, Graph.Edges.size());
      if (IsNew)
        Graph.Edges.push_back({.From = From,
                               .To = To,
                               .Change = Change,
                               .Label = join(Cases, ", "),
                               .Back = Back.contains({&Block, Next})});
      else
        Graph.Edges[Known->second].Change = api::FlowChange::Kept;
    }
  }
}

static Expected<api::ControlFlow>
controlFlow(const api::ControlFlowRequest &Request, Host &H) {
  std::unique_ptr<Snapshot> Before, After;
  if (Error E = Snapshot::load(H, "before").moveInto(Before))
    return E;
  if (Error E = Snapshot::load(H, "after").moveInto(After))
    return E;

  std::map<std::string, Versions> Functions;
  api::ControlFlow Graph;
  for (auto [Step, Side] : {std::pair(After.get(), &Versions::New),
                            std::pair(Before.get(), &Versions::Old)}) {
    ModuleSlotTracker Slots(&Step->module());
    for (const Function &F : Step->module().getFunctionDefs()) {
      std::string Name = nameOf(F, Slots);
      auto [Entry, IsNew] = Functions.try_emplace(Name);
      Entry->second.*Side = &F;
      if (IsNew)
        Graph.Functions.push_back({.Name = Name, .Title = demangle(Name)});
    }
  }
  if (Functions.empty())
    return Graph;

  auto Chosen = Functions.find(Request.Name.value_or(""));
  if (Chosen == Functions.end())
    Chosen = max_element(Functions, [](const auto &A, const auto &B) {
      auto Weigh = [](Versions Both) {
        return std::tuple(Both.New != nullptr, Both.blocks(),
                          Both.New ? Both.New->getInstructionCount() : 0);
      };
      return Weigh(A.second) < Weigh(B.second);
    });
  Graph.Name = Chosen->first;
  Versions Both = Chosen->second;
  GraphBuilder Builder(Both, Graph);
  if (Both.New)
    Builder.add(*Both.New, *After, api::FlowChange::Added);
  if (Both.Old)
    Builder.add(*Both.Old, *Before, api::FlowChange::Removed);
  return Graph;
}

static const RegisterCommand<api::ControlFlowCommand, controlFlow> Registration;
