// The compute shaders of a module.

#ifndef DXSTEP_EXECUTE_DECODE_ENTRY_H
#define DXSTEP_EXECUTE_DECODE_ENTRY_H

#include "execute/machine/Program.h"
#include "llvm/IR/Module.h"

namespace dxstep::exec {

struct EntryPoint {
  using Numbers = llvm::SmallVector<uint32_t, 3>;

  const llvm::Function *F;
  Numbers Threads;
  /// The least, the most and the preferred size.
  Numbers Wave;
};

std::vector<EntryPoint> findEntryPoints(const llvm::Module &M);

/// \p Name matters only if the module has several compute shaders.
llvm::Expected<Program> decode(const llvm::Module &M, llvm::StringRef Name);

} // namespace dxstep::exec

#endif
