// DXIL's memory holds arrays of scalars alone, but LLVM's back end leaves
// structs in it, or crashes on them.

#ifndef DXSTEP_EXTENSIONS_MEMORY_STRUCTS_H
#define DXSTEP_EXTENSIONS_MEMORY_STRUCTS_H

#include "pipeline/Hooks.h"

namespace dxstep {

std::unique_ptr<Hooks> createStructFlattener();

} // namespace dxstep

#endif
