// Turns Clang's diagnostics into the Trace's.

#ifndef DXSTEP_FRONTEND_DIAGNOSTICS_H
#define DXSTEP_FRONTEND_DIAGNOSTICS_H

#include "support/Trace.h"
#include "clang/Basic/Diagnostic.h"
#include <functional>

namespace dxstep {

/// Each diagnostic is reported at once, so that a crash does not lose it. Its
/// notes follow as diagnostics of their own.
std::unique_ptr<clang::DiagnosticConsumer>
createDiagnosticConsumer(std::function<void(Diagnostic)> Report);

} // namespace dxstep

#endif
