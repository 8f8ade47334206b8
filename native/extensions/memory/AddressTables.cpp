// Where the cases of a switch do the same to different variables, the optimizer
// looks the address up. The selects made here are then split like any choice.

#include "extensions/handles/Handles.h"
#include "extensions/memory/Variables.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace dxstep {

static GlobalVariable *tableReadBy(Instruction &I) {
  if (!isa<LoadInst>(I) || !I.getType()->isPointerTy())
    return nullptr;
  auto *Table = dyn_cast<GlobalVariable>(stripOffsets(I.getOperand(0)));
  return Table && Table->isConstant() && Table->hasInitializer() &&
                 isa<ConstantArray>(Table->getInitializer()) &&
                 Table->getValueType()->getArrayElementType() == I.getType()
             ? Table
             : nullptr;
}

bool hasAddressTables(Module &M) {
  return any_of(
      M, [](Function &F) { return any_of(instructions(F), tableReadBy); });
}

static void expand(Instruction &Load, GlobalVariable &Table) {
  IRBuilder<> B(&Load);
  Value *Address = Load.getOperand(0);
  Value *Offset = byteOffset(B, Address);
  const uint64_t Size = Load.getDataLayout().getTypeAllocSize(Load.getType());
  Value *Choice = nullptr;
  for (auto [Index, Entry] : enumerate(Table.getInitializer()->operands()))
    Choice =
        Choice
            ? B.CreateSelect(B.CreateICmpEQ(Offset, B.getInt32(Index * Size)),
                             Entry, Choice)
            : Entry.get();
  Load.replaceAllUsesWith(Choice);
  Load.eraseFromParent();
  RecursivelyDeleteTriviallyDeadInstructions(Address);
  if (Table.use_empty())
    Table.eraseFromParent();
}

void expandAddressTables(Module &M) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (GlobalVariable *Table = tableReadBy(I))
        expand(I, *Table);
}

} // namespace dxstep
