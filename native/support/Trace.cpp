#include "support/Trace.h"

using namespace llvm;
using namespace dxstep;

char DiagnosticError::ID = 0;

void DiagnosticError::log(raw_ostream &OS) const {
  if (!Diag.File.empty())
    OS << Diag.File << ':';
  if (Diag.Line)
    OS << Diag.Line << ':' << Diag.Column << ':';
  OS << (Diag.File.empty() && !Diag.Line ? "" : " ") << Diag.Message;
}

std::error_code DiagnosticError::convertToErrorCode() const {
  return inconvertibleErrorCode();
}
