// The printed module, kept up to date from pass to pass.
//
// Printing all of it after every function pass would take time quadratic in
// the number of functions, so only those that changed are printed. That fails
// if a function gains or loses metadata, which renumbers all that follows. In
// a module of many functions the text then becomes a draft: nodes keep their
// numbers, and new ones are added at the end. sdk/core/draft.ts makes
// LLVM's text of it when that is asked for.

#ifndef DXSTEP_PIPELINE_MODULETEXT_H
#define DXSTEP_PIPELINE_MODULETEXT_H

#include "pipeline/Fingerprint.h"
#include "pipeline/Numbering.h"
#include "support/LineDiff.h"
#include "llvm/ADT/DenseMap.h"
#include <map>

namespace dxstep {

/// What it takes to number a draft as LLVM would.
struct Draft {
  /// The text ends with a line for each of this many nodes.
  unsigned Nodes = 0;
  /// The nodes that each part of the text reaches. Part 0 is given when a draft
  /// starts, and a part that is not given stays as it was.
  std::map<size_t, std::vector<unsigned>> Reached;
};

/// The edits are valid until the next update.
struct Change {
  std::vector<Edit> Edits;
  std::optional<Draft> AsDraft;
};

class ModuleText {
public:
  Change update(llvm::StringRef Text);
  /// After a pass that does not say whether it changed anything.
  Change update(const llvm::Module &M);

  /// After a pass over \p Scope, or over the module if that is empty.
  Change update(const llvm::Module &M,
                llvm::ArrayRef<const llvm::Function *> Scope, bool SaysChanged);

private:
  struct Body {
    size_t Part = 0;
    uint64_t Fingerprint = 0;
    References Uses;
    /// What the edits point into, if it was last printed by itself.
    std::string Text;
  };
  using Part = std::vector<HashedLine>;

  Change printAll(const llvm::Module &M);
  Change replaceAll(std::string Text, llvm::ArrayRef<size_t> Cuts);
  Change replaceBodies(llvm::ArrayRef<const llvm::Function *> Scope);
  Change updateBodies(const llvm::Module &M,
                      llvm::ArrayRef<const llvm::Function *> Scope);
  void extendDraft(Change &Result,
                   llvm::ArrayRef<const llvm::Function *> Scope);
  void startDraft(const llvm::Module &M, Draft &Start);
  template <typename List>
  List gather(const llvm::Module &M, List References::*Which) const;
  bool isUnchanged(const llvm::Function &F) const;

  /// The lines, cut so that each function's body is a part. Of a line that is
  /// not new only the hash is used, as its text is gone.
  std::vector<Part> Parts;
  /// What the latest edits point into, beside the bodies' texts.
  std::string Latest;
  llvm::DenseMap<const llvm::Function *, Body> Bodies;
  std::optional<uint64_t> Globals;
  /// Known until a function is printed by itself.
  std::optional<uint64_t> Contents;
  References Numbered;
  /// The last function and variable, after which a pass adds its own.
  std::pair<const void *, const void *> Ends;
  std::unique_ptr<Numbering> Numbers;
  bool IsDraft = false;
};

} // namespace dxstep

#endif
