// Small mends of IR that LLVM's back end finishes with, and that DXC's
// validator refuses.

#ifndef DXSTEP_EXTENSIONS_TIDY_TIDY_H
#define DXSTEP_EXTENSIONS_TIDY_TIDY_H

#include "llvm/IR/Module.h"

namespace dxstep {

bool indexesVectors(llvm::Module &M);
void groupPhis(llvm::Module &M);

bool choosesConstants(llvm::Module &M);
void dropHandlePhis(llvm::Module &M);

/// Also drops the code that this leaves dead.
void foldConstants(llvm::Function &F);
void dropDeadCode(llvm::Module &M);

bool isUnusedVariable(llvm::GlobalVariable &Global);
void dropUnusedVariables(llvm::Module &M);

bool lacksValidatorVersion(llvm::Module &M);
void addValidatorVersion(llvm::Module &M);

} // namespace dxstep

#endif
