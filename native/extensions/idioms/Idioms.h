// Undoes what the optimizer makes of plain arithmetic and the back end cannot
// lower: switches on narrow integers, and intrinsics such as bswap.

#ifndef DXSTEP_EXTENSIONS_IDIOMS_IDIOMS_H
#define DXSTEP_EXTENSIONS_IDIOMS_IDIOMS_H

#include "support/Hooks.h"

namespace dxstep {

std::unique_ptr<Hooks> createIdiomExtension();

} // namespace dxstep

#endif
