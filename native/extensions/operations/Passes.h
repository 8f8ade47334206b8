// The passes that take an operation from its first IR to DXIL.

#ifndef DXSTEP_EXTENSIONS_OPERATIONS_PASSES_H
#define DXSTEP_EXTENSIONS_OPERATIONS_PASSES_H

#include "pipeline/Hooks.h"
#include "llvm/IR/Instructions.h"
#include <array>

namespace dxstep {

/// In the order of the codes of DXIL's atomicBinOp.
inline constexpr std::array AtomicOperations = {
    llvm::AtomicRMWInst::Add,  llvm::AtomicRMWInst::And,
    llvm::AtomicRMWInst::Or,   llvm::AtomicRMWInst::Xor,
    llvm::AtomicRMWInst::Min,  llvm::AtomicRMWInst::Max,
    llvm::AtomicRMWInst::UMin, llvm::AtomicRMWInst::UMax,
    llvm::AtomicRMWInst::Xchg};

bool hasPreludeCalls(const llvm::Module &M);

void replaceResourceAccesses(llvm::Module &M);

std::unique_ptr<llvm::Pass> createFlagsPass();

void wrapHandles(llvm::Module &M);
void lowerPlaceholders(llvm::Module &M);

} // namespace dxstep

#endif
