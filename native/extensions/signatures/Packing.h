// Gives the elements of a signature their registers.

#ifndef DXSTEP_EXTENSIONS_SIGNATURES_PACKING_H
#define DXSTEP_EXTENSIONS_SIGNATURES_PACKING_H

#include "dxil/SystemValues.h"

namespace dxstep {

/// Packs as DXC does by default. Returns the first element for which there is
/// no room, or null.
const SignatureElement *packSignature(Signature &Elements, Place Where);

} // namespace dxstep

#endif
