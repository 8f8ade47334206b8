// The passes that take an operation from its first IR to DXIL.

#ifndef DXSTEP_EXTENSIONS_OPERATIONS_PASSES_H
#define DXSTEP_EXTENSIONS_OPERATIONS_PASSES_H

#include "dxil/Flags.h"
#include "dxil/Parts.h"
#include "support/Hooks.h"

namespace dxstep {

void replaceResourceAccesses(llvm::Module &M);

bool dependsOnDiscards(llvm::Module &M);
void respectDiscards(llvm::Module &M);

bool hasDerivativesAndBranches(llvm::Module &M);
void pinDerivatives(llvm::Module &M);
/// The derivatives and samples that lie in a branch.
llvm::SmallVector<llvm::Instruction *>
findConditionalDerivatives(llvm::Module &M);

bool hasVariableOffsets(llvm::Module &M);
void foldOffsets(llvm::Module &M);

bool hasGroupAtomics(llvm::Module &M);
void spellAtomicAddresses(llvm::Module &M);

std::unique_ptr<llvm::Pass> createFlagsPass();
/// Where the flags of a lowered shader are not DXC's: each flag, with the
/// instruction that needs it if there is one. A library has none.
std::vector<std::pair<Flag, const llvm::Instruction *>>
findWrongFlags(const llvm::Module &M);
std::unique_ptr<llvm::Pass> createFlagSettler();

void wrapHandles(llvm::Module &M);
void lowerPlaceholders(llvm::Module &M);

void recodeAtomics(llvm::Module &M);

bool hasFeedbackMaps(llvm::Module &M);
void markFeedbackMaps(llvm::Module &M);

bool hasWideAtomics(llvm::Module &M);
Registers findWideAtomicResources(llvm::Module &M);
void markWideAtomicResources(llvm::Module &M, const Registers &Used);

} // namespace dxstep

#endif
