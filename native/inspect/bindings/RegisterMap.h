// Which registers are taken, and how implicit bindings came by theirs.

#ifndef DXSTEP_INSPECT_BINDINGS_REGISTERMAP_H
#define DXSTEP_INSPECT_BINDINGS_REGISTERMAP_H

#include "inspect/bindings/Resources.h"
#include "llvm/Support/JSON.h"

namespace dxstep {

struct RegisterRange {
  uint32_t First;
  uint32_t Last;
};

/// One implicit binding's turn with the allocator.
struct Allocation {
  const Resource *Of = nullptr;
  /// Empty if it fits nowhere.
  std::optional<uint32_t> Register;
  /// The first few of the free ranges that it passed over, and their number.
  std::vector<RegisterRange> Skipped;
  size_t SkippedCount = 0;
};

/// Runs LLVM's allocator for the resources that have no register yet.
std::vector<Allocation> allocateRegisters(llvm::ArrayRef<Resource> Resources);

/// Marks as implicit the resources that \p Allocations of an earlier step were
/// for.
void markImplicit(llvm::MutableArrayRef<Resource> Resources,
                  llvm::ArrayRef<Allocation> Allocations);

api::RegisterMap describeRegisters(llvm::ArrayRef<Resource> Resources,
                                   llvm::ArrayRef<Allocation> Allocations);

} // namespace dxstep

#endif
