// Edit and continue: after one step, the user's IR takes the module's place.
//
// The run is repeated up to that step rather than started from the text,
// because the text does not hold all that later passes use: the back end keeps
// the shader flags and the resources in analyses once it has lowered them.

#ifndef DXSTEP_PIPELINE_CONTINUATION_H
#define DXSTEP_PIPELINE_CONTINUATION_H

#include "input/Options.h"
#include "pipeline/Recorder.h"
#include "llvm/ADT/StringSet.h"

namespace dxstep {

class Continuation {
public:
  Continuation(const Options &Opts, Host &H, Recorder &Run, bool TrackLines,
               bool Extended)
      : Opts(Opts), H(H), Run(Run), TrackLines(TrackLines), Extended(Extended),
        Pending(!Opts.ContinueAfter.empty()) {}

  /// Whether the step that has just ended is the one to continue after.
  bool isDue() const { return Pending && Run.stepId() == Opts.ContinueAfter; }

  /// Whether --skip applies to \p Pass now. The pass that the edit follows runs
  /// until then, or the edit would have no place.
  bool isTurnedOff(llvm::StringRef Pass) const;

  /// Whether the user's text differs from that of \p M in more than comments
  /// and spacing. The answer is that of the first call.
  bool differsFrom(const llvm::Module &M);

  /// If it is due, runs the step that puts the user's IR into \p M. Returns
  /// whether it replaced the functions and globals of \p M.
  bool apply(llvm::Module &M, Stage In);

  /// Calls \p Steps with an observer after each of whose steps the edit may
  /// come.
  void watch(llvm::Module &M, llvm::function_ref<void(Observer &)> Steps);

  /// Reports an error if the run has ended without that step.
  void checkReached();

private:
  const Options &Opts;
  Host &H;
  Recorder &Run;
  bool TrackLines;
  bool Extended;
  bool Pending;
  std::optional<bool> Differs;
  /// IR between two passes need not verify. The edit may have the same faults.
  llvm::StringSet<> Faults;
  /// Keeps what was replaced alive, for the analyses that point to it.
  std::unique_ptr<llvm::Module> Replaced;
};

} // namespace dxstep

#endif
