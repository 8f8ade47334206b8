// Undoes what the optimizer makes of plain arithmetic and the back end cannot
// lower: switches on narrow integers, and intrinsics such as bswap.

#ifndef DXSTEP_EXTENSIONS_IDIOMS_IDIOMS_H
#define DXSTEP_EXTENSIONS_IDIOMS_IDIOMS_H

namespace llvm {
class Module;
} // namespace llvm

namespace dxstep {

bool hasIdioms(const llvm::Module &M);
void expandIdioms(llvm::Module &M);

bool hasNarrowSwitches(llvm::Module &M);
void widenSwitches(llvm::Module &M);

} // namespace dxstep

#endif
