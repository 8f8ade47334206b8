#include "validate/Module.h"
#include "validate/module/Checker.h"

using namespace llvm;

void dxstep::validate::validateModule(const Module &M, Findings &Found,
                                      Form Is) {
  Checker C(M, Found);
  if (C.Model > LastModel)
    Found.Unchecked.insert(
        "What shader model 6.9 and later add to DXIL is not checked.");
  checkMetadata(C, Is);
  checkResources(C);
  checkDeclarations(C);
  checkInstructions(C);
  checkOperations(C);
  checkFlow(C);
  checkStages(C);
  checkSignatures(C);
  checkSignatureUses(C);
  checkFlags(C);
}
