// Clang emits every function of a header, called or not, and the optimizer
// works on each until the back end throws it away. Here they are all made
// inline, so that Clang emits only those that are reached:
//
//   float unused(float x) { ... }      inline float unused(float x) { ... }
//
// Their bodies are still parsed, so a mistake in one is still an error.

#ifndef DXSTEP_EXTENSIONS_PRUNE_PRUNE_H
#define DXSTEP_EXTENSIONS_PRUNE_PRUNE_H

#include "support/Hooks.h"

namespace dxstep {

struct DeferredFunction {
  std::string Name;
  std::string Symbol;
};

/// Defers the user's functions while Clang runs, and adds each to \p Deferred.
std::unique_ptr<Hooks>
createPruneHooks(std::vector<DeferredFunction> &Deferred);

/// The step's note: the functions that \p M lacks.
std::string listLeftOut(const llvm::Module &M,
                        llvm::ArrayRef<DeferredFunction> Deferred);

/// A noinline function gets its linkage back, as DXIL has no linkonce_odr.
void keepUninlined(llvm::Module &M, llvm::ArrayRef<DeferredFunction> Deferred);

} // namespace dxstep

#endif
