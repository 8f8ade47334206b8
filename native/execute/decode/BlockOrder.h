// The order of a function's blocks, which decides where lanes reconverge.

#ifndef DXSTEP_EXECUTE_DECODE_BLOCKORDER_H
#define DXSTEP_EXECUTE_DECODE_BLOCKORDER_H

#include "llvm/IR/Function.h"
#include <vector>

namespace dxstep::exec {

struct Stop {
  const llvm::BasicBlock *Block;
  /// Not the block, but the end of the loop that it heads.
  bool EndsLoop = false;
};

/// The reachable blocks, each after its predecessors, back edges apart. Those
/// of a loop are together.
std::vector<Stop> orderBlocks(const llvm::Function &F);

} // namespace dxstep::exec

#endif
