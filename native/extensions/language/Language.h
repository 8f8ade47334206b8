// The HLSL that DXC accepts and Clang does not yet: modifiers, attributes,
// intrinsics, conversions, older language versions and options.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_LANGUAGE_H
#define DXSTEP_EXTENSIONS_LANGUAGE_LANGUAGE_H

#include "support/Hooks.h"

namespace dxstep {

std::unique_ptr<Hooks> createLanguageExtension();

} // namespace dxstep

#endif
