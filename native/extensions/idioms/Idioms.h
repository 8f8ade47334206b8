// Undoes what the optimizer makes of plain arithmetic and the back end cannot
// lower: narrow integers, switches on them, and intrinsics such as bswap.

#ifndef DXSTEP_EXTENSIONS_IDIOMS_IDIOMS_H
#define DXSTEP_EXTENSIONS_IDIOMS_IDIOMS_H

namespace llvm {
class Instruction;
class Module;
} // namespace llvm

namespace dxstep {

bool hasIdioms(const llvm::Module &M);
void expandIdioms(llvm::Module &M);

/// Whether \p I is a switch that covers every value, and whose first case leads
/// straight to a phi. dxil-legalize gives that phi poison for the same edge.
bool losesFirstCase(const llvm::Instruction &I);
/// These two also make such a first case the default.
bool hasNarrowSwitches(llvm::Module &M);
void widenSwitches(llvm::Module &M);

bool hasWideIntegers(llvm::Module &M);
void splitWideIntegers(llvm::Module &M);

/// Integers of 16 bits count as narrow unless \p KeepShorts.
bool hasNarrowIntegers(llvm::Module &M, bool KeepShorts);
void widenIntegers(llvm::Module &M, bool KeepShorts);
bool hasNarrowLoads(llvm::Module &M, bool KeepShorts);
void widenLoads(llvm::Module &M, bool KeepShorts);

} // namespace dxstep

#endif
