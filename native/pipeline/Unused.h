// The functions that no entry point and no exported function reaches. The
// optimizer works on them all, and the back end's first passes delete them.

#ifndef DXSTEP_PIPELINE_UNUSED_H
#define DXSTEP_PIPELINE_UNUSED_H

#include "llvm/IR/Module.h"

namespace dxstep {

/// Whether \p M defines an entry point or an exported function.
bool definesRoot(const llvm::Module &M);

bool isUnused(const llvm::Function &F);

/// If \p M has many unused functions, deletes those that have no bearing on the
/// rest, and returns true. What is left tells quickly whether LLVM refuses \p
/// M.
bool dropUnused(llvm::Module &M);

} // namespace dxstep

#endif
