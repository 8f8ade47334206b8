// Clang describes the variables of its own resource classes too:
//
//   #dbg_value(ptr @.str, !name, ...)
//   #dbg_value(target("dx.TypedBuffer", ...) poison, !tmp, ...)
//
// dxil-op-lower takes the string out of the module and leaves the record, and
// the writer knows no target type. HLSL has no pointers, so a debugger loses
// nothing if only numbers, and variables in memory, are described.

#include "extensions/debug/DebugInfo.h"
#include "dxil/Parts.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static bool isWritable(const Value *V) {
  // The writer crashes on a constant vector of halves.
  if (isa<ConstantDataVector>(V))
    return !V->getType()->getScalarType()->isHalfTy();
  return isa<AllocaInst>(V) || V->getType()->isIntOrIntVectorTy() ||
         V->getType()->isFPOrFPVectorTy();
}

bool dxstep::hasDebugInfo(Module &M) {
  return !M.debug_compile_units().empty();
}

void dxstep::dropDebugValues(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      for (DbgVariableRecord &Record :
           make_early_inc_range(filterDbgVars(I.getDbgRecordRange())))
        if (!all_of(Record.location_ops(), isWritable))
          Record.eraseFromParent();
}

void dxstep::dropDebugParts(Module &M) {
  removeParts(M, {"dx.vers", "dx.srci"});
}
