// Where stock LLVM finishes with another result than DXC's, the run says so.
// A run with extensions has DXC's result, and needs none of this.

#ifndef DXSTEP_EXTENSIONS_DIFFERENCES_DIFFERENCES_H
#define DXSTEP_EXTENSIONS_DIFFERENCES_DIFFERENCES_H

#include "support/Hooks.h"

namespace dxstep {

/// The hooks of a stock run. They only warn, and change nothing.
std::unique_ptr<Hooks> warnOfDifferences();

/// Before dxil-embed.
void warnOfInvalidDXIL(llvm::Module &M);

} // namespace dxstep

#endif
