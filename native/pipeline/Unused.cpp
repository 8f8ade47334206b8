#include "pipeline/Unused.h"
#include "frontend/Unreached.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

/// Fewer than this cost less than a second run would.
static constexpr size_t ManyUnused = 16;

/// By the rules of dxil-finalize-linkage.
static bool isRoot(const Function &F) {
  const bool IsPrivate = F.isDiscardableIfUnused() ||
                         (F.hasExternalLinkage() && F.hasHiddenVisibility());
  return !IsPrivate || F.hasFnAttribute("hlsl.shader") ||
         !all_of(F.users(), IsaPred<Instruction>);
}

bool dxstep::definesRoot(const Module &M) {
  return any_of(M.getFunctionDefs(), isRoot);
}

bool dxstep::isUnused(const Function &F) {
  SmallSetVector<const Function *, 8> Callers;
  Callers.insert(&F);
  for (size_t Next = 0; Next < Callers.size(); ++Next) {
    if (isRoot(*Callers[Next]))
      return false;
    for (const User *Call : Callers[Next]->users())
      Callers.insert(cast<Instruction>(Call)->getFunction());
  }
  return true;
}

/// The definitions that \p Kept does not reach. It gains those that it does.
static SmallVector<Function *> findOthers(Module &M,
                                          SetVector<Function *> &Kept) {
  for (size_t Next = 0; Next < Kept.size(); ++Next)
    for (Instruction &I : instructions(*Kept[Next]))
      for (Value *Operand : I.operands())
        if (auto *Callee = dyn_cast<Function>(Operand))
          Kept.insert(Callee);
  SmallVector<Function *> Others;
  for (Function &F : M)
    if (!F.isDeclaration() && !Kept.contains(&F))
      Others.push_back(&F);
  return Others;
}

bool dxstep::dropUnused(Module &M) {
  SetVector<Function *> Kept;
  for (Function &F : M)
    if (isRoot(F))
      Kept.insert(&F);

  // The optimizer simplifies a resource or a static that no other function
  // uses, so it has to see that there is such a function.
  DenseMap<std::pair<const Value *, unsigned>,
           SmallPtrSet<Function *, Witnesses>>
      Users;
  SmallVector<Function *> Witnessing;
  for (Function *F : findOthers(M, Kept))
    for (Instruction &I : instructions(*F))
      for (Value *Operand : I.operands()) {
        const auto *Variable =
            dyn_cast<GlobalVariable>(getUnderlyingObject(Operand));
        if (!Variable || !Variable->hasLocalLinkage() || Variable->isConstant())
          continue;
        auto &Found = Users[{Variable, I.getOpcode()}];
        if (Found.size() < Witnesses && Found.insert(F).second)
          Witnessing.push_back(F);
      }
  Kept.insert_range(Witnessing);

  const SmallVector<Function *> Dropped = findOthers(M, Kept);
  if (Dropped.size() < ManyUnused)
    return false;
  for (Function *F : Witnessing) {
    F->setLinkage(GlobalValue::ExternalLinkage);
    F->setVisibility(GlobalValue::HiddenVisibility);
  }
  for (Function *F : Dropped)
    F->dropAllReferences();
  for (Function *F : Dropped)
    F->eraseFromParent();
  return true;
}
