// The printed module, kept up to date from pass to pass.
//
// Printing all of it after every function pass would take time quadratic in
// the number of functions. So where the numbering of types, attributes and
// metadata stays as it was, only the functions that changed are printed.

#ifndef DXSTEP_PIPELINE_MODULETEXT_H
#define DXSTEP_PIPELINE_MODULETEXT_H

#include "pipeline/Fingerprint.h"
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

  /// After a pass over \p Scope, or over the module if that is empty.
  std::vector<Edit> update(const llvm::Module &M,
                           llvm::ArrayRef<const llvm::Function *> Scope,
                           bool SaysChanged);

  std::string text() const;

private:
  struct Body {
    size_t Part = 0;
    uint64_t Fingerprint = 0;
    References Uses;
  };
  struct Part {
    std::string Text;
    size_t Lines = 0;
  };

  std::vector<Edit> replaceAll(llvm::StringRef Text,
                               llvm::ArrayRef<size_t> Cuts);
  std::vector<Edit> replaceBodies(llvm::ArrayRef<const llvm::Function *> Scope);
  References allReferences(const llvm::Module &M) const;
  bool isUnchanged(const llvm::Function &F) const;

  /// The text, cut so that each function's body is a part.
  std::vector<Part> Parts;
  /// What the latest edits point into, when the whole text was replaced.
  std::string Latest;
  llvm::DenseMap<const llvm::Function *, Body> Bodies;
  std::optional<uint64_t> Globals;
  References Numbered;
  /// The last function and variable, after which a pass adds its own.
  std::pair<const void *, const void *> Ends;
  std::unique_ptr<llvm::ModuleSlotTracker> Slots;
};

} // namespace dxstep

#endif
