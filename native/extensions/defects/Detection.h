// Runs the detectors of the table of defects beside a run.

#ifndef DXSTEP_EXTENSIONS_DEFECTS_DETECTION_H
#define DXSTEP_EXTENSIONS_DEFECTS_DETECTION_H

#include "support/Hooks.h"
#include "support/Host.h"

namespace dxstep::defects {

/// The hooks of a stock run. They tell \p H of each defect, and change nothing.
std::unique_ptr<Hooks> watchStockRun(Host &H);

/// Tells \p H of the wrong values that a step of ours is about to prevent.
std::unique_ptr<Hooks> watchExtendedRun(Host &H);

} // namespace dxstep::defects

#endif
