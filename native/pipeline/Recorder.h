// The observer that sends a run to the host as events, from which
// sdk/core/recording.ts builds the Trace.

#ifndef DXSTEP_PIPELINE_RECORDER_H
#define DXSTEP_PIPELINE_RECORDER_H

#include "pipeline/ModuleText.h"
#include "support/Hooks.h"
#include "support/Host.h"
#include "support/Observer.h"
#include "llvm/ADT/StringMap.h"
#include <csetjmp>

namespace dxstep {

namespace api {
enum class TextEventType : uint8_t;
} // namespace api

class Recorder : public Observer {
public:
  /// If \p Quiet, the steps are named but only the last text is sent.
  Recorder(Host &H, Hooks &Extra, bool Quiet)
      : H(H), Extra(Extra), Quiet(Quiet) {}

  /// Calls \p Body, which is abandoned at the end of a step with an error.
  /// LLVM's pass managers cannot be stopped, so what it held is leaked.
  void record(llvm::function_ref<void()> Body);

  /// Sets the text before the first step.
  void start(llvm::StringRef Input);

  void beginStep(Step S) override;
  void endStep(const llvm::Module &M) override;
  void endScopedStep(const llvm::Module &M,
                     llvm::ArrayRef<const llvm::Function *> Scope,
                     bool SaysChanged) override;
  void report(Diagnostic D) override;

  /// Reports \p E, each DiagnosticError with its place.
  void report(llvm::Error E);

  /// Sends the last text of a quiet run.
  void finish(const llvm::Module &M);

  /// Abandons the run in the middle of a step, or between two.
  [[noreturn]] void stop();

  bool hasError() const { return HasError; }

  /// The id of the latest step.
  llvm::StringRef stepId() const { return StepId; }

private:
  void end(const Change &Made);
  void send(api::TextEventType Type, const Change &Made);

  Host &H;
  Hooks &Extra;
  bool Quiet;
  ModuleText Text;
  llvm::StringMap<unsigned> Occurrences;
  std::string StepId;
  size_t BytesSent = 0;
  bool HasError = false;
  bool DroppedLast = false;
  std::jmp_buf Exit{};
};

} // namespace dxstep

#endif
