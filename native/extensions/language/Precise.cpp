// Clang allows fast math everywhere. It is taken away from all that may flow
// into a precise variable, field or result:
//
//   precise float sum = a + b;   %add = fadd reassoc nnan ninf float %a, %b
//                                %add = fadd float %a, %b
//
// Memory and calls are followed without regard to order. That may make more
// precise than DXC does, which is always allowed.

#include "extensions/language/Precise.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace dxstep {

static bool isMarker(const GlobalVariable &Global) {
  StringRef Text;
  return Global.getSection() == "llvm.metadata" &&
         getConstantStringInfo(&Global, Text) && Text == PreciseAnnotation;
}

bool hasPreciseValues(const Module &M) { return any_of(M.globals(), isMarker); }

static void addSources(Value &V, SetVector<Value *> &Precise) {
  auto Add = [&](Value *Source) {
    if (isa<Instruction, Argument, GlobalVariable, Function, GEPOperator>(
            Source))
      Precise.insert(Source);
  };
  if (auto *F = dyn_cast<Function>(&V)) {
    for (Instruction &I : instructions(F))
      if (isa<ReturnInst>(I))
        Add(&I);
    // Through llvm.lifetime.start, every variable would lead to every other.
    for (Argument &Parameter : F->args())
      if (Parameter.getType()->isPointerTy() && !F->isDeclaration())
        Add(&Parameter);
    return;
  }
  if (auto *Parameter = dyn_cast<Argument>(&V))
    for (User *U : Parameter->getParent()->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        Add(Call->getArgOperand(Parameter->getArgNo()));
  if (isa<Instruction, GEPOperator>(V))
    for (Value *Operand : cast<User>(V).operands())
      Add(Operand);
  // Whatever may write to this memory.
  if (V.getType()->isPointerTy())
    for (User *U : V.users())
      if (!isa<LoadInst>(U))
        Add(U);
}

/// The optimizer would infer the flags again from nofpclass.
static void dropAssumptions(Value &V) {
  if (auto *I = dyn_cast<Instruction>(&V); isa_and_nonnull<FPMathOperator>(I))
    I->copyFastMathFlags(FastMathFlags());
  if (auto *Parameter = dyn_cast<Argument>(&V))
    Parameter->removeAttr(Attribute::NoFPClass);
  if (auto *F = dyn_cast<Function>(&V))
    F->removeRetAttr(Attribute::NoFPClass);
  if (auto *Call = dyn_cast<CallInst>(&V)) {
    Call->removeRetAttr(Attribute::NoFPClass);
    for (unsigned I : seq(Call->arg_size()))
      Call->removeParamAttr(I, Attribute::NoFPClass);
  }
}

void applyPrecise(Module &M) {
  GlobalVariable &Marker = *find_if(M.globals(), isMarker);
  SetVector<Value *> Precise;
  for (User *U : to_vector(Marker.users())) {
    // A call for a variable or a field; an entry of a list for anything global.
    Precise.insert(U->getOperand(0)->stripPointerCasts());
    if (auto *Call = dyn_cast<IntrinsicInst>(U)) {
      if (!Call->getType()->isVoidTy())
        Call->replaceAllUsesWith(Call->getArgOperand(0));
      Call->eraseFromParent();
    }
  }

  for (size_t I = 0; I < Precise.size(); ++I)
    addSources(*Precise[I], Precise);
  for (Value *V : Precise)
    dropAssumptions(*V);

  if (GlobalVariable *List = M.getNamedGlobal("llvm.global.annotations"))
    List->eraseFromParent();
  for (GlobalVariable &Global : make_early_inc_range(M.globals())) {
    Global.removeDeadConstantUsers();
    if (Global.getSection() == "llvm.metadata" && Global.hasPrivateLinkage() &&
        Global.use_empty())
      Global.eraseFromParent();
  }
}

} // namespace dxstep
