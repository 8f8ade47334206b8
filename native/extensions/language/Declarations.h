// Variables, structs and cbuffers as DXC declares them.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_DECLARATIONS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_DECLARATIONS_H

#include "extensions/language/Wraps.h"

namespace dxstep::dialect {

/// Makes `#pragma pack_matrix` apply to the declarations after it.
void addPackingPragma(Preprocessor &PP);

} // namespace dxstep::dialect

#endif
