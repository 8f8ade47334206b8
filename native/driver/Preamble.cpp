#include "driver/Preamble.h"
#include "api/PrepareCommand.h"
#include "extensions/Extensions.h"
#include "support/Command.h"

using namespace llvm;
using namespace dxstep;

constexpr StringLiteral StandInSuffix = ".dxstep-empty";

namespace {

/// The preamble's host. Until a run takes over, no file exists but the source's
/// stand-in.
struct Relay : Host {
  Host *Run = nullptr;
  std::vector<std::string> AssumedMissing;

  std::optional<std::string> readFile(StringRef Path) override {
    if (Run)
      return Run->readFile(Path);
    if (Path.ends_with(StandInSuffix))
      return "";
    AssumedMissing.emplace_back(Path);
    return std::nullopt;
  }
  std::optional<std::string> findFile(StringRef Path, bool AnyCase) override {
    return Run ? Run->findFile(Path, AnyCase) : Host::findFile(Path, AnyCase);
  }
  void writeFile(StringRef Name, StringRef Bytes) override {
    if (Run)
      Run->writeFile(Name, Bytes);
  }
  void emit(json::Value Event) override { Run->emit(std::move(Event)); }
};

struct RelayedPreamble : Preamble {
  Relay Files;
};

} // namespace

static RelayedPreamble *Prepared = nullptr;

/// Returns whether the engine's memory is now worth keeping.
static Expected<bool> prepare(const api::PrepareRequest &Request, Host &) {
  Options Opts;
  Opts.File = Request.File;
  Opts.DriverArgs = Request.Args;

  auto &Made = *(Prepared = new RelayedPreamble);
  Made.Extra = createRunHooks(Request.Extended, Made.Files);
  bool Silent = true;
  Made.Report = [&](const Diagnostic &) { Silent = false; };
  Made.Clang =
      Frontend::create(Opts, Made.Files, *Made.Extra,
                       [&Made](Diagnostic D) { Made.Report(std::move(D)); });
  if (!Made.Clang)
    return false;
  if (Request.Located)
    Made.Clang->trackLines();
  return Made.Clang->readHeadersAhead(Made.Context,
                                      Opts.File + StandInSuffix.str()) &&
         Silent;
}

static const RegisterCommand<api::PrepareCommand, prepare> Registration;

Preamble *dxstep::findPreamble(const Options &Opts, bool Extended, bool Located,
                               Host &H) {
  api::SourceRequest Source{
      .File = Opts.File, .Args = Opts.DriverArgs, .Extended = Extended};
  H.restartAfter(api::PrepareCommand::Name,
                 api::PrepareRequest{Source, Located});
  // A file of the user's may shadow one of Clang's headers.
  if (!Prepared || any_of(Prepared->Files.AssumedMissing,
                          [&](StringRef Path) { return H.readFile(Path); }))
    return nullptr;
  Prepared->Files.Run = &H;
  Prepared->Clang->setWarnings(Opts.Warnings);
  return Prepared;
}
