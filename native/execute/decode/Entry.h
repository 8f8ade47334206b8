// The shaders of a module that the interpreter can run.

#ifndef DXSTEP_EXECUTE_DECODE_ENTRY_H
#define DXSTEP_EXECUTE_DECODE_ENTRY_H

#include "execute/machine/Program.h"
#include "llvm/IR/Module.h"

namespace dxstep::exec {

struct EntryPoint {
  using Numbers = llvm::SmallVector<uint32_t, 3>;

  const llvm::Function *F;
  ShaderStage Stage;
  Numbers Threads;
  /// The least, the most and the preferred size.
  Numbers Wave;
};

/// The compute shaders come first, then the pixel and the vertex shaders.
std::vector<EntryPoint> findEntryPoints(const llvm::Module &M);

/// \p Described is the same entry point at a step that has its signatures.
llvm::Expected<Program> decode(const EntryPoint &Entry,
                               const EntryPoint &Described,
                               bool Traced = false);

} // namespace dxstep::exec

#endif
