// Finds the functions that look like entry points, and their stages.
//
// Clang needs the profile before it parses, so this reads preprocessed tokens.

#ifndef DXSTEP_FRONTEND_ENTRYPOINTS_H
#define DXSTEP_FRONTEND_ENTRYPOINTS_H

#include "input/Options.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxstep {

/// Fills \c Functions and \c IsEmpty of \p Opts.
void findFunctions(Options &Opts, Host &H);

/// Clang is content with a module that lacks the entry point, and the back end
/// asserts on it. This says what is wrong with such an \p M.
std::optional<Diagnostic> checkEntryPoint(const llvm::Module &M,
                                          const Options &Opts);

} // namespace dxstep

#endif
