#include "validate/Place.h"
#include "dxil/Operands.h"
#include "validate/Traits.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace dxstep::validate {

Placer::Placer(const Module *Checked, const Snapshot &Last, Host &H)
    : Last(Last), Shown(Last.module()),
      Declared(readDeclarations(H, DeclarationList)) {
  if (!Checked)
    return;
  Read.emplace(*Checked);
  pairNodes(*Checked);
}

/// Two nodes are the same if the same path leads to them from a name.
void Placer::pairNodes(const Module &Checked) {
  using namespace operands;
  SmallVector<std::pair<const MDNode *, const MDNode *>> Pending;
  for (const NamedMDNode &List : Checked.named_metadata())
    for (auto [Own, Other] : zip(nodesOf(Checked, List.getName()),
                                 nodesOf(Last.module(), List.getName())))
      Pending.emplace_back(Own, Other);
  while (!Pending.empty()) {
    auto [Own, Other] = Pending.pop_back_val();
    if (Own && Other && Nodes.try_emplace(Own, Other).second)
      for (unsigned I = 0; I < Own->getNumOperands(); ++I)
        Pending.emplace_back(nodeAt(Own, I), nodeAt(Other, I));
  }
}

const Value *Placer::findShown(const Value *V) const {
  if (const auto *I = dyn_cast_or_null<Instruction>(V))
    return I->getModule() == &Last.module() ? I : Shown.at(Read->of(*I));
  if (const auto *Parameter = dyn_cast_or_null<Argument>(V))
    V = Parameter->getParent();
  return isa_and_nonnull<GlobalValue>(V)
             ? Last.module().getNamedValue(V->getName())
             : nullptr;
}

/// A global has no place of its own, and nor has an instruction that a pass
/// made or merged. They take that of the nearest one that they work with.
std::optional<SourceLine> Placer::findSource(const Value &V) const {
  constexpr size_t MostVisited = 256;
  SmallVector<const Value *> Near{&V};
  if (const auto *F = dyn_cast<Function>(&V))
    for (const Instruction &I : instructions(*F))
      Near.push_back(&I);
  for (size_t Next = 0; Next < std::min(Near.size(), MostVisited); ++Next) {
    const auto *I = dyn_cast<Instruction>(Near[Next]);
    if (I && Last.source(*I))
      return Last.source(*I);
    append_range(Near, Near[Next]->users());
    if (!I)
      continue;
    for (const Value *Operand : I->operands())
      if (isa<Instruction>(Operand))
        Near.push_back(Operand);
    if (I->isTerminator() && I->getPrevNode())
      Near.push_back(I->getPrevNode());
  }
  return std::nullopt;
}

std::string Placer::place(const Finding &F, api::ValidationError &Into) const {
  const Value *V = findShown(F.About.Value);
  const MDNode *Node = Read ? Nodes.lookup(F.About.Node) : F.About.Node;
  Into.IRLine = api::nonZero(Node ? Last.irLine(*Node)
                             : V  ? Last.irLine(*V)
                                  : 0);
  if (Node)
    static_cast<api::Declared &>(Into) =
        locateDeclaration(Declared, F.About.Variable);
  if (auto Source = V && !Into.Line ? findSource(*V) : std::nullopt) {
    Into.File = Source->File;
    Into.Line = Source->Line;
    Into.Column = api::nonZero(Source->Column);
  }
  const auto *I = dyn_cast_or_null<Instruction>(V);
  if (I && !Node)
    return traitOf(*I, Last);
  return isOfContainer(F.Broken) || F.Broken == Rule::BitcodeValid ? ""
                                                                   : traitOf(F);
}

} // namespace dxstep::validate
