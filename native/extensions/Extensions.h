// dxstep's own passes and HLSL declarations, for input that stock LLVM refuses.

#ifndef DXSTEP_EXTENSIONS_EXTENSIONS_H
#define DXSTEP_EXTENSIONS_EXTENSIONS_H

#include "support/Hooks.h"

namespace dxstep {

/// The hooks of a run with every row of Table.cpp.
std::unique_ptr<Hooks> createExtensions();

} // namespace dxstep

#endif
