// Counts a loop's trips by running it on its constants. LLVM's ScalarEvolution
// gives up on a counter that is a float, and on `&&` in unoptimized code.

#ifndef DXSTEP_EXTENSIONS_OPERATIONS_TRIPS_H
#define DXSTEP_EXTENSIONS_OPERATIONS_TRIPS_H

#include "llvm/Analysis/LoopInfo.h"

namespace dxstep {

/// How often the header of \p L runs at most; 0 if that many copies of the loop
/// would have more than \p Room instructions.
unsigned countTrips(llvm::Loop &L, llvm::LoopInfo &Loops, int64_t Room);

} // namespace dxstep

#endif
