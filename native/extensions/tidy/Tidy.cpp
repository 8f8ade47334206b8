#include "extensions/tidy/Tidy.h"
#include "dxil/AddressSpaces.h"
#include "dxil/Metadata.h"
#include "extensions/handles/Handles.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace dxstep {

bool indexesVectors(Module &M) {
  return any_of(M, [](Function &F) {
    return any_of(instructions(F), [](Instruction &I) {
      return isa<ExtractElementInst, InsertElementInst>(I) &&
             !isa<Constant>(I.getOperand(I.getNumOperands() - 1));
    });
  });
}

bool choosesConstants(Module &M) {
  return any_of(M, [](Function &F) {
    return any_of(instructions(F), [](Instruction &I) {
      return isa<PHINode, SelectInst>(I) &&
             I.getType() == PointerType::get(I.getContext(), ConstantMemory);
    });
  });
}

void dropHandlePhis(Module &M) {
  for (Function &F : M.getFunctionDefs()) {
    const DominatorTree Tree(F);
    for (BasicBlock *Block : ReversePostOrderTraversal(&F))
      for (Instruction &I : make_early_inc_range(*Block))
        if (Value *Only =
                isa<PHINode, SelectInst>(I) && I.getType()->isTargetExtTy()
                    ? simplifyInstruction(&I,
                                          {M.getDataLayout(), nullptr, &Tree})
                    : nullptr) {
          I.replaceAllUsesWith(Only);
          I.eraseFromParent();
        }
  }
}

void groupPhis(Module &M) {
  for (Function &F : M)
    for (BasicBlock &Block : F) {
      const BasicBlock::iterator Body = Block.getFirstNonPHIIt();
      for (Instruction &I : make_early_inc_range(make_range(Body, Block.end())))
        if (isa<PHINode>(I))
          I.moveBefore(Body);
    }
}

bool isUnusedVariable(GlobalVariable &Global) {
  // A resource's symbol is named by its record.
  return (Global.hasLocalLinkage() ||
          Global.getAddressSpace() == GroupSharedSpace ||
          (Global.hasHiddenVisibility() && !Global.isUsedByMetadata())) &&
         !Global.hasSection() && Global.hasZeroLiveUses();
}

void dropUnusedVariables(Module &M) {
  // One may be named only in the initializer of another.
  for (bool Again = true; std::exchange(Again, false);)
    for (GlobalVariable &Global : make_early_inc_range(M.globals()))
      if (isUnusedVariable(Global)) {
        Global.removeDeadConstantUsers();
        Global.eraseFromParent();
        Again = true;
      }
}

bool lacksValidatorVersion(Module &M) {
  return !M.getNamedMetadata("dx.valver");
}

void addValidatorVersion(Module &M) {
  // As Clang's, unless the shader model needs a later one.
  const unsigned Minor =
      std::max(8U, readTarget(M).DXILVersion.getMinor().value_or(0));
  IRBuilder<> B(M.getContext());
  M.getOrInsertNamedMetadata("dx.valver")
      ->addOperand(MDNode::get(M.getContext(),
                               {ConstantAsMetadata::get(B.getInt32(1)),
                                ConstantAsMetadata::get(B.getInt32(Minor))}));
}

} // namespace dxstep
