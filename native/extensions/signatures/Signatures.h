// The inputs and outputs of vertex and pixel shaders.

#ifndef DXSTEP_EXTENSIONS_SIGNATURES_SIGNATURES_H
#define DXSTEP_EXTENSIONS_SIGNATURES_SIGNATURES_H

#include "support/Hooks.h"

namespace dxstep {

std::unique_ptr<Hooks> createSignatureExtension();

} // namespace dxstep

#endif
