#include "frontend/Diagnostics.h"
#include "frontend/FileSystem.h"
#include "clang/Basic/DiagnosticDriver.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace dxstep;
using clang::SourceLocation;
using clang::SourceManager;
namespace diag = clang::diag;

/// As many as Clang prints.
static constexpr size_t MaxMacroNotes = 6;

static Diagnostic placed(Diagnostic D, const SourceManager &Sources,
                         SourceLocation Loc) {
  if (clang::PresumedLoc Place = Sources.getPresumedLoc(Loc); Place.isValid()) {
    D.File = sys::path::remove_leading_dotslash(Place.getFilename());
    D.Line = Place.getLine();
    D.Column = Place.getColumn();
  }
  return D;
}

static bool isInUsersFile(const SourceManager &Sources, SourceLocation Loc) {
  auto File = Sources.getFileEntryRefForID(Sources.getFileID(Loc));
  return File && !isBuiltIn(File->getName());
}

/// Whether the user can do nothing about a warning, or is told otherwise.
static bool isNoise(const clang::Diagnostic &Info, StringRef Message) {
  // The driver adds -S itself, and then finds it unused.
  if (Info.getID() == diag::warn_drv_unused_argument)
    return Message.ends_with("'-S'");
  // They come of -Gis, which has a row in the table of defects.
  if (Info.getID() == diag::warn_fe_backend_unsupported_fp_rounding ||
      Info.getID() == diag::warn_fe_backend_unsupported_fp_exceptions)
    return true;
  // hlsl.h makes max() an alias of a deprecated builtin. For a name in the
  // wrong case, see Includes.cpp.
  if (Info.getID() == diag::warn_deprecated_builtin_no_suggestion ||
      Info.getID() == diag::pp_nonportable_path)
    return true;
  if (!Info.hasSourceManager() || Info.getLocation().isInvalid())
    return false;
  const SourceManager &Sources = Info.getSourceManager();
  return isBuiltIn(Sources.getFilename(Sources.getFileLoc(Info.getLocation())));
}

void dxstep::warnAt(clang::DiagnosticsEngine &Diags, SourceLocation At,
                    const Twine &Message) {
  Diags.Report(At,
               Diags.getCustomDiagID(clang::DiagnosticsEngine::Warning, "%0"))
      << Message.str();
}

void dxstep::failAt(clang::DiagnosticsEngine &Diags, SourceLocation At,
                    const Twine &Message) {
  Diags.Report(At, Diags.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0"))
      << Message.str();
}

/// dxstep's own warnings say where a result is not DXC's.
static bool isOurs(const clang::Diagnostic &Info) {
  return Info.getID() >= diag::DIAG_UPPER_LIMIT;
}

/// -WX must not fail a shader on a warning that DXC does not have.
static bool isDXCsToo(const clang::Diagnostic &Info) {
  static constexpr StringLiteral OnlyClangs[] = {
      "sign-conversion",
      "float-conversion",
      "implicit-int-conversion",
      "implicit-int-conversion-on-negation",
      "implicit-float-conversion",
      "implicit-int-float-conversion",
      "implicit-const-int-float-conversion",
      "shorten-64-to-32",
      "double-promotion",
      "hlsl-availability",
      "hlsl-explicit-binding",
      "hlsl-dxc-compatability",
      "hlsl-202y-extensions",
      "unknown-attributes",
      "unknown-pragmas"};
  return Info.getLocation().isValid() &&
         !is_contained(
             OnlyClangs,
             Info.getDiags()->getDiagnosticIDs()->getWarningOptionForDiag(
                 Info.getID()));
}

void DiagnosticRelay::reportPlaced(Diagnostic D, const SourceManager &Sources,
                                   SourceLocation Loc) {
  SourceLocation Use = Sources.getFileLoc(Loc);
  if (Loc.isFileID() || D.Level == Severity::Note || !Lang)
    return Report(placed(std::move(D), Sources, Use));
  auto Note = [&](const Twine &Text, SourceLocation Macro, SourceLocation At) {
    StringRef Name = clang::Lexer::getImmediateMacroNameForDiagnostics(
        Macro, Sources, *Lang);
    Report(placed({.Level = Severity::Note,
                   .Message = (Text + " macro '" + Name + "'").str()},
                  Sources, At));
  };

  // A fault within a string, as in a root signature, is where the string is.
  SourceLocation Written = Sources.getSpellingLoc(Loc);
  if (Written != Use && isInUsersFile(Sources, Written)) {
    SourceLocation Token =
        clang::Lexer::GetBeginningOfToken(Written, Sources, *Lang);
    if (Token != Written && *Sources.getCharacterData(Token) == '"') {
      Report(placed(std::move(D), Sources, Written));
      return Note("in this use of", Loc, Use);
    }
  }

  Report(placed(std::move(D), Sources, Use));
  SmallVector<SourceLocation> Bodies;
  for (; Loc.isMacroID(); Loc = Sources.getImmediateMacroCallerLoc(Loc))
    if (!Sources.isMacroArgExpansion(Loc) &&
        isInUsersFile(Sources, Sources.getSpellingLoc(Loc)))
      Bodies.push_back(Loc);
  for (SourceLocation Body :
       reverse(ArrayRef(Bodies).take_front(MaxMacroNotes)))
    Note("expanded from", Body, Sources.getSpellingLoc(Body));
}

void DiagnosticRelay::HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                                       const clang::Diagnostic &Info) {
  DiagnosticConsumer::HandleDiagnostic(Level, Info);
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);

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
  WarningMode Mode = isOurs(Info) ? WarningMode::Show : Warnings;
  if (D.Level != Severity::Note)
    DroppedLast = D.Level == Severity::Warning &&
                  (Mode == WarningMode::Hide || isNoise(Info, Message));
  if (DroppedLast)
    return;
  if (D.Level == Severity::Warning && Mode == WarningMode::Fail &&
      isDXCsToo(Info)) {
    D.Level = Severity::Error;
    D.Notes = {"-WX makes this warning an error"};
  }

  if (Info.hasSourceManager() && Info.getLocation().isValid())
    reportPlaced(std::move(D), Info.getSourceManager(), Info.getLocation());
  else
    Report(std::move(D));
}
