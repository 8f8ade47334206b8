#include "frontend/Diagnostics.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace dxstep;
namespace diag = clang::diag;

namespace {

class Consumer : public clang::DiagnosticConsumer {
public:
  explicit Consumer(std::function<void(Diagnostic)> Report)
      : Report(std::move(Report)) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  std::function<void(Diagnostic)> Report;
};

} // namespace

static void locate(Diagnostic &D, const clang::Diagnostic &Info) {
  if (!Info.hasSourceManager() || Info.getLocation().isInvalid())
    return;
  const clang::SourceManager &Sources = Info.getSourceManager();
  clang::PresumedLoc Place =
      Sources.getPresumedLoc(Sources.getFileLoc(Info.getLocation()));
  if (Place.isInvalid())
    return;
  D.File = sys::path::remove_leading_dotslash(Place.getFilename());
  D.Line = Place.getLine();
  D.Column = Place.getColumn();
}

void Consumer::HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                                const clang::Diagnostic &Info) {
  DiagnosticConsumer::HandleDiagnostic(Level, Info);
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  // The driver adds -S itself, and then finds it unused.
  if (Info.getID() == diag::warn_drv_unused_argument &&
      Message.ends_with("'-S'"))
    return;

  Diagnostic D;
  D.Message = Message.str();
  D.Level = Level >= clang::DiagnosticsEngine::Error  ? Severity::Error
            : Level == clang::DiagnosticsEngine::Note ? Severity::Note
                                                      : Severity::Warning;
  D.Limit = is_contained<unsigned>({diag::err_bracket_depth_exceeded,
                                    diag::err_pp_include_too_deep,
                                    diag::err_template_recursion_depth_exceeded,
                                    diag::err_sloc_space_too_large},
                                   Info.getID());
  locate(D, Info);
  Report(std::move(D));
}

std::unique_ptr<clang::DiagnosticConsumer>
dxstep::createDiagnosticConsumer(std::function<void(Diagnostic)> Report) {
  return std::make_unique<Consumer>(std::move(Report));
}
