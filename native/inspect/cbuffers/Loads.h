// The instructions that read a cbuffer or a structured buffer, and the bytes
// that each one reads.

#ifndef DXSTEP_INSPECT_CBUFFERS_LOADS_H
#define DXSTEP_INSPECT_CBUFFERS_LOADS_H

#include "inspect/cbuffers/Layout.h"
#include <numeric>

namespace dxstep {

/// A constant offset, plus run-time indexes that are each scaled.
struct Address {
  uint64_t Offset = 0;
  /// What all the scales are multiples of, and the largest; 0 without any.
  uint64_t Step = 0;
  uint64_t LargestStep = 0;

  void addIndex(uint64_t Scale) {
    Step = std::gcd(Step, Scale);
    LargestStep = std::max(LargestStep, Scale);
  }
};

/// The address that is \p Scale times \p Number.
Address splitAddress(const llvm::Value *Number, uint64_t Scale);

/// The runs of bytes that are used of what \p Load gives, which is a struct of
/// up to \p Count components of \p Size bytes.
std::vector<std::pair<uint64_t, uint64_t>>
findUsedBytes(const llvm::CallInst &Load, unsigned Count, uint64_t Size);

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
