// dxstep's own passes and HLSL declarations, for input that stock LLVM refuses.

#ifndef DXSTEP_EXTENSIONS_EXTENSIONS_H
#define DXSTEP_EXTENSIONS_EXTENSIONS_H

#include "support/Hooks.h"
#include "support/Host.h"

namespace dxstep {

/// The hooks of a run with every row of Table.cpp.
std::unique_ptr<Hooks> createExtensions();

/// Those hooks or, for a stock run, none. Either way \p H is told of the known
/// defects that the run meets.
std::unique_ptr<Hooks> createRunHooks(bool Extended, Host &H);

} // namespace dxstep

#endif
