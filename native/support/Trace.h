// The parts of a Trace that a run reports while it goes.

#ifndef DXSTEP_SUPPORT_TRACE_H
#define DXSTEP_SUPPORT_TRACE_H

#include "api/Kinds.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace dxstep {

using api::Origin;
using api::Severity;
using api::Stage;

struct Diagnostic {
  Severity Level = Severity::Error;
  std::string Message;
  std::string File;
  /// Both count from 1; 0 is unknown.
  unsigned Line = 0;
  unsigned Column = 0;
  std::vector<std::string> Notes;
  /// The input is valid, but uses a feature that the engine lacks.
  bool Unsupported = false;
  /// The input is past one of the engine's limits.
  bool Limit = false;
};

/// An error in the user's input, with its place.
class DiagnosticError : public llvm::ErrorInfo<DiagnosticError> {
public:
  static char ID;
  Diagnostic Diag;

  explicit DiagnosticError(Diagnostic Diag) : Diag(std::move(Diag)) {}
  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;
};

struct Step {
  std::string Pass;
  Stage In = Stage::Backend;
  Origin From = Origin::LLVM;
  /// The function or call-graph component that the pass ran on; empty for the
  /// whole module.
  std::string Unit;
  /// The header of the loop in \c Unit, for a loop pass.
  std::string Loop;
  /// What the pass does. LLVM's passes get theirs from describePass().
  std::string Description;
  /// What the pass found in this run.
  std::string Note;
};

} // namespace dxstep

#endif
