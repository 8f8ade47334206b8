// Names the features of HLSL that neither Clang nor dxstep has.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_UNSUPPORTED_H
#define DXSTEP_EXTENSIONS_LANGUAGE_UNSUPPORTED_H

#include "extensions/language/Tokens.h"
#include "support/Trace.h"

namespace dxstep {

/// Reports an entry point of a missing stage. Removes the other functions that
/// use a missing feature and are never called, as in a file with all the stages
/// of a pipeline. A library goes without such entry points, if it has others.
void removeUnsupportedStages(Tokens &Source);

/// If \p D is about a missing feature, makes it say so and returns true.
bool explainUnsupported(Diagnostic &D);

} // namespace dxstep

#endif
