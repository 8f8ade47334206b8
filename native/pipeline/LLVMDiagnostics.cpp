#include "pipeline/LLVMDiagnostics.h"
#include "frontend/FileSystem.h"
#include "support/Printed.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Instruction.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace dxstep;

namespace {

class Forwarder : public DiagnosticHandler {
public:
  explicit Forwarder(Recorder &To) : To(To) {}
  bool handleDiagnostics(const DiagnosticInfo &Info) override;

private:
  Recorder &To;
  /// Unlike Clang's, the back end's notes come before their error.
  std::vector<std::string> Notes;
};

} // namespace

/// A place in Clang's headers would not help the user.
static bool locate(Diagnostic &D, const DiagnosticLocation &Place) {
  if (!Place.isValid() || Place.getLine() == 0 ||
      Place.getRelativePath().starts_with((ResourceDirectory + "/").str()))
    return false;
  D.File = sys::path::remove_leading_dotslash(Place.getRelativePath());
  D.Line = Place.getLine();
  D.Column = Place.getColumn();
  return true;
}

/// dxil-translate-metadata gives this kind to a class of its own, which only
/// its text tells apart.
static const DiagnosticInfoUnsupported *asRefusal(const DiagnosticInfo *Info,
                                                  StringRef Text) {
  return Regex("^[^']*:[0-9]+:[0-9]+: in function ").match(Text)
             ? dyn_cast<DiagnosticInfoUnsupported>(Info)
             : nullptr;
}

static Diagnostic convert(const DiagnosticInfo *Info) {
  Diagnostic D;
  D.Message = printWith([&](raw_ostream &OS) {
    DiagnosticPrinterRawOStream Printer(OS);
    Info->print(Printer);
  });
  D.Level =
      Info->getSeverity() == DS_Error ? Severity::Error : Severity::Warning;
  if (const auto *Generic = dyn_cast<DiagnosticInfoGeneric>(Info);
      Generic && Generic->getInstruction())
    for (const DILocation *Frame = Generic->getInstruction()->getDebugLoc();
         Frame && !locate(D, DebugLoc(Frame));)
      Frame = Frame->getInlinedAt();
  // These three would print their place into the message.
  if (const auto *Refusal = asRefusal(Info, D.Message)) {
    D.Message = Refusal->getMessage().str();
    D.Notes = {("in function " + Refusal->getFunction().getName()).str()};
    locate(D, Refusal->getLocation());
  } else if (const auto *Placed =
                 dyn_cast<DiagnosticInfoGenericWithLoc>(Info)) {
    D.Message = Placed->getMsgStr().str();
    locate(D, Placed->getLocation());
  } else if (const auto *Missed =
                 dyn_cast<DiagnosticInfoOptimizationFailure>(Info)) {
    D.Message = Missed->getMsg();
    locate(D, Missed->getLocation());
  }
  D.Message = StringRef(D.Message).rtrim().str();
  return D;
}

bool Forwarder::handleDiagnostics(const DiagnosticInfo &Info) {
  if (Info.getSeverity() == DS_Remark)
    return true;
  Diagnostic D = convert(&Info);
  if (Info.getSeverity() == DS_Note) {
    Notes.push_back(std::move(D.Message));
    return true;
  }
  append_range(D.Notes, std::exchange(Notes, {}));
  To.report(std::move(D));
  return true;
}

static void handleFatalError(void *To, const char *Reason, bool IsBug) {
  if (IsBug) {
    errs() << "LLVM ERROR: " << Reason << '\n';
    abort();
  }
  auto &Run = *static_cast<Recorder *>(To);
  Run.report({.Message = StringRef(Reason).rtrim().str()});
  Run.stop();
}

void dxstep::forwardDiagnostics(LLVMContext &Context, Recorder &To) {
  Context.setDiagnosticHandler(std::make_unique<Forwarder>(To));
  remove_fatal_error_handler();
  install_fatal_error_handler(handleFatalError, &To);
}
