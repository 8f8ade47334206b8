// The printed module, kept up to date from pass to pass.
//
// Printing all of it after every function pass would take time quadratic in
// the number of functions. So where the numbering of types, attributes and
// metadata stays as it was, only the function that changed is printed.

#ifndef DXSTEP_PIPELINE_MODULETEXT_H
#define DXSTEP_PIPELINE_MODULETEXT_H

#include "support/LineDiff.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"

namespace dxstep {

/// Each update returns its edits, which are valid until the next.
class ModuleText {
public:
  std::vector<Edit> update(llvm::StringRef Text);
  std::vector<Edit> update(const llvm::Module &M);

  /// After a pass over \p Scope, or over the module if that is null.
  std::vector<Edit> update(const llvm::Module &M, const llvm::Function *Scope,
                           bool SaysChanged);

  std::string text() const;

private:
  struct Body {
    size_t Part = 0;
    uint64_t Fingerprint = 0;
    uint64_t References = 0;
  };
  struct Part {
    std::string Text;
    size_t Lines = 0;
  };

  std::vector<Edit> replaceAll(llvm::StringRef Text,
                               llvm::ArrayRef<size_t> Cuts);
  std::vector<Edit> replaceBody(const llvm::Function &F, Body &B);
  bool isUnchanged(const llvm::Function &F) const;

  /// The text, cut so that each function's body is a part.
  std::vector<Part> Parts;
  /// What the latest edits point into, when the whole text was replaced.
  std::string Latest;
  llvm::DenseMap<const llvm::Function *, Body> Bodies;
  std::optional<uint64_t> Globals;
  std::unique_ptr<llvm::ModuleSlotTracker> Slots;
};

} // namespace dxstep

#endif
