#include "support/Setup.h"
#include "llvm/IR/Value.h"
#include "llvm/InitializePasses.h"
#include "llvm/PassRegistry.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

// TargetPassConfig calls this to register every machine pass by name. DXIL is
// written from IR, so they are left out of the build, and so is the original.
// These are what the printer of the container requires.
void llvm::initializeCodeGen(PassRegistry &Registry) {
  initializeGCModuleInfoPass(Registry);
  initializeLazyMachineBlockFrequencyInfoPassPass(Registry);
  initializeMachineBlockHashInfoPass(Registry);
  initializeMachineDominatorTreeWrapperPassPass(Registry);
  initializeMachineModuleInfoWrapperPassPass(Registry);
  initializeMachineOptimizationRemarkEmitterPassPass(Registry);
}

// The back end keeps its assertions, and calls this before one of them. The
// rest of LLVM is built without it.
void llvm::Value::dump() const { errs() << *this << '\n'; }

void dxstep::initializeLLVM() {
  install_out_of_memory_new_handler();
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  initializeCodeGen(Registry);
  initializeDXILMetadataAnalysisWrapperPassPass(Registry);
  initializeDXILResourceBindingWrapperPassPass(Registry);
  initializeDXILResourceTypeWrapperPassPass(Registry);
  initializeDXILResourceWrapperPassPass(Registry);
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();
}
