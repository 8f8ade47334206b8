// Names an instruction alike in the bitcode, in the module that is read from
// it, and in the text of the last step.

#ifndef DXSTEP_VALIDATE_POSITION_H
#define DXSTEP_VALIDATE_POSITION_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Module.h"

namespace dxstep::validate {

/// The three differ in their casts between pointers, and in the calls that
/// isMarker() names. Those do not count: each has the position of what follows.
struct Position {
  /// Among the definitions.
  unsigned Function = 0;
  unsigned Instruction = 0;
};

inline bool isMarker(llvm::StringRef Callee) {
  return Callee.starts_with("llvm.lifetime.") ||
         Callee.starts_with("llvm.dbg.");
}

class Positions {
public:
  explicit Positions(const llvm::Module &M);

  Position of(const llvm::Instruction &I) const { return Index.lookup(&I); }
  /// Null if the module has no such instruction.
  const llvm::Instruction *at(Position P) const;

private:
  llvm::DenseMap<const llvm::Instruction *, Position> Index;
  std::vector<std::vector<const llvm::Instruction *>> Functions;
};

} // namespace dxstep::validate

#endif
