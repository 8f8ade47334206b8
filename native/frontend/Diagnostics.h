// Turns Clang's diagnostics into the Trace's.

#ifndef DXSTEP_FRONTEND_DIAGNOSTICS_H
#define DXSTEP_FRONTEND_DIAGNOSTICS_H

#include "input/Options.h"
#include "clang/Basic/Diagnostic.h"
#include <functional>

namespace dxstep {

/// Gives a warning of dxstep's own, which no option hides or makes an error.
void warnAt(clang::DiagnosticsEngine &Diags, clang::SourceLocation At,
            const llvm::Twine &Message);
void failAt(clang::DiagnosticsEngine &Diags, clang::SourceLocation At,
            const llvm::Twine &Message);

/// Each diagnostic is reported at once, so that a crash does not lose it. Its
/// notes follow as diagnostics of their own.
class DiagnosticRelay : public clang::DiagnosticConsumer {
public:
  WarningMode Warnings;

  DiagnosticRelay(std::function<void(Diagnostic)> Report, WarningMode Warnings)
      : Warnings(Warnings), Report(std::move(Report)) {}

  void BeginSourceFile(const clang::LangOptions &Opts,
                       const clang::Preprocessor *) override {
    Lang = &Opts;
  }
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  void reportPlaced(Diagnostic D, const clang::SourceManager &Sources,
                    clang::SourceLocation Loc);

  std::function<void(Diagnostic)> Report;
  const clang::LangOptions *Lang = nullptr;
  bool DroppedLast = false;
};

} // namespace dxstep

#endif
