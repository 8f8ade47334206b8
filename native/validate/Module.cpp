#include "validate/Module.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

void dxstep::validate::validateModule(const Module &M, Findings &Found) {
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (isa<FreezeInst, UnaryOperator, PtrToIntInst, IntToPtrInst>(I))
        Found.add(Rule::InstrAllowed, I,
                  Twine("It is ") + I.getOpcodeName() + ".");
}
