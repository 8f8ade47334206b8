#include "pipeline/Numbering.h"
#include "support/Printed.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;
using namespace dxstep;

Numbering::Numbering(const Module &M)
    : Slots(&M, /*ShouldInitializeAllMetadata=*/false) {
  Slots.setProcessHook(
      [this](AbstractSlotTrackerStorage *Numbers, const Module *, bool) {
        Storage = Numbers;
        OfModule = Numbers->getNextMetadataSlot();
      });
  // The tracker is lazy: it numbers a function when asked about it.
  Slots.getMachine();
  for (const Function &F : M) {
    Slots.incorporateFunction(F);
    if (!F.isDeclaration())
      Slots.getLocalSlot(&F.getEntryBlock());
    else if (F.hasMetadata())
      F.Value::print(nulls(), Slots);
  }
  Printed = Storage->getNextMetadataSlot();
}

std::vector<unsigned> Numbering::reach(ArrayRef<const MDNode *> Roots) {
  std::vector<unsigned> Reached;
  SmallPtrSet<const MDNode *, 32> Seen;
  auto Pending = to_vector(reverse(Roots));
  while (!Pending.empty()) {
    const MDNode *Node = Pending.pop_back_val();
    // An expression is printed in place, and has no number.
    int Number = Storage->getMetadataSlot(Node);
    if (std::cmp_less(Number, OfModule) || !Seen.insert(Node).second)
      continue;
    Reached.push_back(Number);
    if (std::cmp_greater_equal(Number, Printed))
      New[Number] = Node;
    for (const MDOperand &Operand : reverse(Node->operands()))
      if (const auto *Inner = dyn_cast_or_null<MDNode>(Operand))
        Pending.push_back(Inner);
  }
  return Reached;
}

std::string Numbering::printNew() {
  Printed += New.size();
  return printWith([&](raw_ostream &OS) {
    for (auto [Number, Node] : std::exchange(New, {})) {
      Node->print(OS, Slots, Slots.getModule());
      OS << '\n';
    }
  });
}
