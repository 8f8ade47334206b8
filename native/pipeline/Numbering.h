// The numbers that LLVM gave a module's metadata when it was last printed
// whole. A node keeps its number, and a new one gets the next.

#ifndef DXSTEP_PIPELINE_NUMBERING_H
#define DXSTEP_PIPELINE_NUMBERING_H

#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include <map>

namespace dxstep {

class Numbering {
public:
  /// \p M must define a function: nothing else wakes LLVM's lazy tracker.
  explicit Numbering(const llvm::Module &M);

  /// Printing a function with this numbers its new nodes.
  llvm::ModuleSlotTracker &slots() { return Slots; }

  /// How many nodes belong to the globals and the named metadata. They come
  /// first.
  unsigned ofModule() const { return OfModule; }

  unsigned size() const { return Printed; }

  /// The other nodes that \p Roots reach, in the order in which LLVM would
  /// number them.
  std::vector<unsigned> reach(llvm::ArrayRef<const llvm::MDNode *> Roots);

  /// The lines of the nodes that were reached, and are not printed yet.
  std::string printNew();

private:
  llvm::ModuleSlotTracker Slots;
  llvm::AbstractSlotTrackerStorage *Storage = nullptr;
  unsigned OfModule = 0;
  unsigned Printed = 0;
  std::map<unsigned, const llvm::MDNode *> New;
};

} // namespace dxstep

#endif
