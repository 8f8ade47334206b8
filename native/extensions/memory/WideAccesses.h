// Accesses to a ByteAddressBuffer of more than 16 bytes of 64-bit scalars.

#ifndef DXSTEP_EXTENSIONS_MEMORY_WIDEACCESSES_H
#define DXSTEP_EXTENSIONS_MEMORY_WIDEACCESSES_H

namespace llvm {
class Instruction;
class Module;
} // namespace llvm

namespace dxstep {

bool mayHaveWideAccesses(llvm::Module &M);
/// These two go between dxil-resource-access and dxil-intrinsic-expansion.
bool isWideAccess(const llvm::Instruction &I);
void splitWideAccesses(llvm::Module &M);

} // namespace dxstep

#endif
