// The instructions that read a cbuffer, and the bytes that each one reads.

#ifndef DXSTEP_INSPECT_CBUFFERS_LOADS_H
#define DXSTEP_INSPECT_CBUFFERS_LOADS_H

#include "inspect/cbuffers/Layout.h"

namespace dxstep {

struct CBufferLoad {
  const llvm::Instruction *I = nullptr;
  /// It fetches a whole row, of which \c Bytes are used.
  bool WholeRow = false;
  /// Offsets and sizes. With a run-time index, they are those for index 0.
  std::vector<std::pair<uint64_t, uint64_t>> Bytes;
  uint64_t Offset = 0;
  /// With a run-time index: it reads one of \c Count places, this far apart.
  uint64_t Stride = 0;
  uint64_t Count = 1;
};

/// The loads of each of \p Layouts, in the order of the module.
std::vector<std::vector<CBufferLoad>>
findLoads(const llvm::Module &M, const ResourceTable &Resources,
          llvm::ArrayRef<CBufferLayout> Layouts);

} // namespace dxstep

#endif
