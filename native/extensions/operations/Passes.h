// The passes that take an operation from its first IR to DXIL.

#ifndef DXSTEP_EXTENSIONS_OPERATIONS_PASSES_H
#define DXSTEP_EXTENSIONS_OPERATIONS_PASSES_H

#include "support/Hooks.h"
#include "llvm/BinaryFormat/DXContainer.h"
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
void reportBadDestination(const llvm::Instruction &Atomic);

bool hasGroupAtomics(llvm::Module &M);
void spellAtomicAddresses(llvm::Module &M);

std::unique_ptr<llvm::Pass> createFlagsPass();

void wrapHandles(llvm::Module &M);
void lowerPlaceholders(llvm::Module &M);

void recodeAtomics(llvm::Module &M);

/// Pairs of a space and a first register.
using Registers = std::vector<std::pair<uint32_t, uint32_t>>;

/// Edits the records of the PSV0 part that start at one of \p Chosen.
void editBindings(
    llvm::Module &M, const Registers &Chosen,
    llvm::function_ref<void(llvm::dxbc::PSV::v2::ResourceBindInfo &)> Edit);

bool hasWideAtomics(llvm::Module &M);
Registers findWideAtomicResources(llvm::Module &M);
void markWideAtomicResources(llvm::Module &M, const Registers &Used);

} // namespace dxstep

#endif
