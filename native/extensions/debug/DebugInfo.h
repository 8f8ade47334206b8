// Makes the debug information of -Zi fit for DXIL and its container.

#ifndef DXSTEP_EXTENSIONS_DEBUG_DEBUGINFO_H
#define DXSTEP_EXTENSIONS_DEBUG_DEBUGINFO_H

namespace llvm {
class Module;
} // namespace llvm

namespace dxstep {

bool hasDebugInfo(llvm::Module &M);
void dropDebugValues(llvm::Module &M);
void dropDebugParts(llvm::Module &M);

} // namespace dxstep

#endif
