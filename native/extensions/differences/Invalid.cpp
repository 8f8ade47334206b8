// Two faults for which DXC's validator refuses what stock LLVM writes.

#include "extensions/differences/Differences.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

template <typename... Kinds>
static void warnOfFirst(Module &M, const Twine &Fault) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isa<Kinds...>(I))
        return M.getContext().diagnose(DiagnosticInfoGeneric(
            &I, "DXC's validator refuses this result: " + Fault, DS_Warning));
}

void dxstep::warnOfInvalidDXIL(Module &M) {
  warnOfFirst<AtomicRMWInst>(M, "LLVM writes an atomic on groupshared memory "
                                "with a record code that DXIL lacks");
  const Triple &Target = M.getTargetTriple();
  if (Target.getEnvironment() != Triple::Library &&
      Target.getOSVersion() < VersionTuple(6, 9))
    warnOfFirst<InsertElementInst, ExtractElementInst>(
        M, "LLVM leaves a vector here, and DXIL has none before shader model "
           "6.9");
}
