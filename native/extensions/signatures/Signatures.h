// The inputs and outputs of vertex and pixel shaders.

#ifndef DXSTEP_EXTENSIONS_SIGNATURES_SIGNATURES_H
#define DXSTEP_EXTENSIONS_SIGNATURES_SIGNATURES_H

#include "extensions/signatures/Wrapper.h"
#include "support/Hooks.h"

namespace dxstep {

/// Wraps the entry points while Clang runs, and adds each to \p Entries.
std::unique_ptr<Hooks> createSignatureHooks(std::vector<WrappedEntry> &Entries);

} // namespace dxstep

#endif
