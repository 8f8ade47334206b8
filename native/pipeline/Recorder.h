// The observer that sends a run to the host as events, from which
// sdk/core/recording.ts builds the Trace.

#ifndef DXSTEP_PIPELINE_RECORDER_H
#define DXSTEP_PIPELINE_RECORDER_H

#include "pipeline/DropWatcher.h"
#include "pipeline/ModuleText.h"
#include "support/Hooks.h"
#include "support/Host.h"
#include "support/Observer.h"
#include "llvm/ADT/StringSet.h"
#include <csetjmp>

namespace dxstep {

namespace api {
enum class TextEventType : uint8_t;
} // namespace api

/// How much of the steps' text is sent.
enum class Detail : uint8_t {
  /// The steps are named, but only the last text is sent.
  Quiet,
  Full,
  /// Each step also has the digest of Module::print's text, to test ours by.
  Checked,
};

/// What the optimizer knows of a step. schema/run.ts explains both.
struct StepMarks {
  bool Required = false;
  bool Unused = false;
};

llvm::StringRef passOfStep(llvm::StringRef Id);

class Recorder : public Observer {
public:
  Recorder(Host &H, Hooks &Extra, Detail Level)
      : H(H), Extra(Extra), Level(Level) {}

  /// Calls \p Body, which is abandoned at the end of a step with an error.
  /// LLVM's pass managers cannot be stopped, so what it held is leaked.
  void record(llvm::function_ref<void()> Body);

  /// Sends nothing of the other steps.
  void showOnly(llvm::ArrayRef<std::string> Ids) {
    Only.emplace(llvm::from_range, Ids);
  }

  /// Sets the text before the first step.
  void start(llvm::StringRef Input);

  /// Says that the run leaves something out, and so is good only for its
  /// outcome. From here on it is quiet.
  void becomeTrial(bool WithoutEdit);

  void beginStep(Step S) override { beginStep(std::move(S), {}); }
  void beginStep(Step S, StepMarks Marks);
  void endStep(const llvm::Module &M) override;
  /// Ends a pass that ran on \p Scope (or on the module, if that is empty) and
  /// says whether it changed anything. A "no" is checked cheaply.
  void endScopedStep(const llvm::Module &M,
                     llvm::ArrayRef<const llvm::Function *> Scope,
                     bool SaysChanged);
  void report(Diagnostic D) override;

  /// Reports \p E, each DiagnosticError with its place.
  void report(llvm::Error E);

  /// Sends the last text of a quiet run.
  void finish(const llvm::Module &M);

  /// Abandons the run in the middle of a step, or between two.
  [[noreturn]] void stop();

  bool hasError() const { return HasError; }

  bool hasRun(llvm::StringRef Pass) const;

  /// The id of the latest step.
  llvm::StringRef stepId() const { return StepId; }

private:
  bool isShown() const { return !Only || Only->contains(StepId); }
  void end(const llvm::Module &M, llvm::function_ref<Change()> Update);
  void send(api::TextEventType Type, const Change &Made,
            std::optional<std::string> Digest = std::nullopt);

  Host &H;
  Hooks &Extra;
  Detail Level;
  std::optional<llvm::StringSet<>> Only;
  ModuleText Text;
  DropWatcher Drops;
  llvm::StringMap<unsigned> Occurrences;
  std::string StepId;
  size_t BytesSent = 0;
  bool HasError = false;
  bool DroppedLast = false;
  std::jmp_buf Exit{};
};

} // namespace dxstep

#endif
