// min16float and the other minimum-precision types. As in DXC, they take 32
// bits in buffers, and their arithmetic is on half and i16.

#ifndef DXSTEP_EXTENSIONS_PRECISION_PRECISION_H
#define DXSTEP_EXTENSIONS_PRECISION_PRECISION_H

#include "support/Hooks.h"

namespace clang {
class QualType;
} // namespace clang

namespace dxstep {

/// Whether \p Type is written as a minimum-precision type that is stored in 32
/// bits, or as a vector, matrix or array of one.
bool isMinPrecision(clang::QualType Type);

/// Declares the types, and marks their values.
std::unique_ptr<Hooks> createPrecisionHooks();

} // namespace dxstep

#endif
