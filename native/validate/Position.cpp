#include "validate/Position.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace dxstep::validate;

static bool counts(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return !isMarker(Call->getCalledOperand()->getName());
  return !isa<BitCastInst>(I) || !I.getType()->isPointerTy();
}

Positions::Positions(const Module &M) {
  for (const Function &F : M.getFunctionDefs()) {
    const unsigned Number = Functions.size();
    std::vector<const Instruction *> &Counted = Functions.emplace_back();
    for (const Instruction &I : instructions(F)) {
      Index[&I] = {Number, static_cast<unsigned>(Counted.size())};
      if (counts(I))
        Counted.push_back(&I);
    }
  }
}

const Instruction *Positions::at(Position P) const {
  return P.Function < Functions.size() &&
                 P.Instruction < Functions[P.Function].size()
             ? Functions[P.Function][P.Instruction]
             : nullptr;
}
