// One step's IR, parsed anew from its text: the copy that facts are read from.

#ifndef DXSTEP_INSPECT_SNAPSHOT_H
#define DXSTEP_INSPECT_SNAPSHOT_H

#include "api/Places.h"
#include "support/Host.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

namespace llvm {
struct SlotMapping;
} // namespace llvm

namespace dxstep {

struct SourceLine {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
};

api::SourcePoint describePlace(const SourceLine &Place);

/// A place in a function of the user's, which may since have been inlined.
struct SourceFrame {
  std::string Function;
  SourceLine Place;
};

class Snapshot {
public:
  /// Parses the request's file "<Name>.ll", without verifying it. Source lines
  /// come from "<Name>.located.ll", if there is one: the same step of a run
  /// that tracked locations.
  static llvm::Expected<std::unique_ptr<Snapshot>> load(Host &H,
                                                        llvm::StringRef Name);

  llvm::Module &module() const { return *M; }
  llvm::StringRef text() const { return Text; }

  /// The line of an instruction, function or global in the step's text,
  /// counted from 1; 0 if it has none.
  unsigned irLine(const llvm::Value &V) const { return IRLines.lookup(&V); }
  unsigned irLine(const llvm::MDNode &N) const { return IRLines.lookup(&N); }
  unsigned irLine(const llvm::NamedMDNode &N) const {
    return IRLines.lookup(&N);
  }

  /// The line of a definition's closing brace.
  unsigned lastLine(const llvm::Function &F) const {
    return LastLines.lookup(&F);
  }

  /// The innermost place in the user's own files that \p I came from.
  std::optional<SourceLine> source(const llvm::Instruction &I) const;

  /// That place, then each call of the user's through which it was inlined.
  llvm::ArrayRef<SourceFrame> frames(const llvm::Instruction &I) const;

private:
  llvm::Error parse(llvm::StringRef Name);
  void findTopLevelLines(const llvm::SlotMapping &Slots);
  void takeSources(const llvm::Function &Plain, const llvm::Function &Twin);

  std::string Text;
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> M;
  llvm::DenseMap<const void *, unsigned> IRLines;
  llvm::DenseMap<const llvm::Function *, unsigned> LastLines;
  llvm::DenseMap<const llvm::Instruction *, std::vector<SourceFrame>> Sources;
};

} // namespace dxstep

#endif
