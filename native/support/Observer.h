// What a run tells about itself.

#ifndef DXSTEP_SUPPORT_OBSERVER_H
#define DXSTEP_SUPPORT_OBSERVER_H

#include "support/Trace.h"

namespace llvm {
class Function;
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

  /// As above, for a pass that ran on \p Scope (or on the module, if that is
  /// empty) and says whether it changed anything. A "no" is checked cheaply.
  virtual void endScopedStep(const llvm::Module &M,
                             llvm::ArrayRef<const llvm::Function *> Scope,
                             bool SaysChanged) = 0;

  virtual void report(Diagnostic D) = 0;
};

} // namespace dxstep

#endif
