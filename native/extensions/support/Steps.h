// Makes steps that are marked as dxstep's own, and places them in a run.

#ifndef DXSTEP_EXTENSIONS_SUPPORT_STEPS_H
#define DXSTEP_EXTENSIONS_SUPPORT_STEPS_H

#include "support/Hooks.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <functional>

namespace dxstep {

using PassList = std::vector<BackendPass>;

/// Whether LLVM's analyses outlive a pass. From dxil-translate-metadata on they
/// must: resources and flags cannot be computed from lowered IR.
enum class Analyses : uint8_t { Keep, Recompute };

Step ownStep(llvm::StringRef Name, Stage In, llvm::StringRef Description);

/// Runs \p Body as a step between Clang and the optimizer.
void runStep(llvm::Module &M, Observer &Watcher, llvm::StringRef Name,
             llvm::StringRef Description, llvm::function_ref<void()> Body);

BackendPass createPass(llvm::StringRef Name, llvm::StringRef Description,
                       std::function<void(llvm::Module &)> Body,
                       Analyses After = Analyses::Keep);

/// The first pass called \p Name, or the end of the list.
PassList::iterator findPass(PassList &Passes, llvm::StringRef Name);

/// These do nothing if there is no pass called \p Anchor, as --passes allows.
void insertBefore(PassList &Passes, llvm::StringRef Anchor, BackendPass New);
void insertAfter(PassList &Passes, llvm::StringRef Anchor, BackendPass New);

} // namespace dxstep

#endif
