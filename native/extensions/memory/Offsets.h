// What a stock run says of the addresses that mergeOffsets() and countRows()
// would rewrite.

#ifndef DXSTEP_EXTENSIONS_MEMORY_OFFSETS_H
#define DXSTEP_EXTENSIONS_MEMORY_OFFSETS_H

namespace llvm {
class Module;
} // namespace llvm

namespace dxstep {

/// Before dxil-flatten-arrays.
void warnOfOffsets(llvm::Module &M);
/// Before dxil-resource-access.
void warnOfRows(llvm::Module &M);

} // namespace dxstep

#endif
