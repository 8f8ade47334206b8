// What a run tells about itself.

#ifndef DXSTEP_SUPPORT_OBSERVER_H
#define DXSTEP_SUPPORT_OBSERVER_H

#include "support/Trace.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dxstep {

class Observer {
public:
  virtual ~Observer() = default;

  /// A pass starts. If the engine crashes before endStep(), this is the pass
  /// to blame.
  virtual void beginStep(Step S) = 0;

  /// The pass is done and left \p M. If an error has been reported, the run
  /// ends here and the call does not return.
  virtual void endStep(const llvm::Module &M) = 0;

  virtual void report(Diagnostic D) = 0;
};

} // namespace dxstep

#endif
