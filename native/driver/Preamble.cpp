#include "driver/Preamble.h"
#include "api/PrepareCommand.h"
#include "extensions/Extensions.h"
#include "frontend/FileSystem.h"
#include "support/Command.h"
#include "clang/Lex/Lexer.h"

using namespace llvm;
using namespace dxstep;

constexpr StringLiteral StandIn = ".dxstep-empty";

namespace {

/// The preamble's host, which outlives the command that made it.
struct Relay : Host {
  Host *Current = nullptr;
  /// While the includes are read: the source's name, and what stands for it.
  std::optional<std::string> Source;
  std::string Start;

  std::optional<std::string> readFile(StringRef Path) override {
    if (Path.ends_with(StandIn))
      return "";
    return Path == Source ? Start : Current->readFile(Path);
  }
  std::optional<std::string> findFile(StringRef Path, bool AnyCase) override {
    return Path.ends_with(StandIn) ? Path.str()
                                   : Current->findFile(Path, AnyCase);
  }
  void writeFile(StringRef Name, StringRef Bytes) override {
    Current->writeFile(Name, Bytes);
  }
  void emit(json::Value Event) override { Current->emit(std::move(Event)); }
};

struct RelayedPreamble : Preamble {
  Relay Files;
};

} // namespace

static RelayedPreamble *Prepared = nullptr;

static bool readClangsHeaders(const api::PrepareRequest &Request, Host &H) {
  Options Opts;
  Opts.File = StandIn;
  Opts.DriverArgs = Request.Args;

  auto &Made = *(Prepared = new RelayedPreamble);
  Made.Files.Current = &H;
  Made.Extra = createRunHooks(Request.Extended, Made.Files);
  Made.Report = [&Made](Diagnostic D) { Made.Said.push_back(std::move(D)); };
  Made.Clang =
      Frontend::create(Opts, Made.Files, *Made.Extra,
                       [&Made](Diagnostic D) { Made.Report(std::move(D)); });
  return Made.Clang && Made.Clang->readHeadersAhead(StandIn) &&
         Made.Said.empty();
}

static bool readIncludes(const api::PrepareRequest &Request, Host &H) {
  const auto &[Text, Room, Warnings] = *Request.Includes;
  Relay &Files = Prepared->Files;
  Files.Source = H.findFile(normalizePath(Request.File), /*AnyCase=*/false);
  Files.Start = Text + ";";
  Files.Start.resize(Room, ' ');
  Prepared->Clang->setWarnings(static_cast<WarningMode>(int64_t{Warnings}));
  const bool Done =
      Prepared->Clang->readIncludesAhead(Request.File, Text.size());
  Files.Source.reset();
  return Done;
}

/// Returns whether the engine's memory is now worth keeping.
static Expected<bool> prepare(const api::PrepareRequest &Request, Host &H) {
  if (!Request.Generates && !Request.Includes)
    return readClangsHeaders(Request, H);
  if (!Prepared)
    return false;
  Prepared->Files.Current = &H;
  if (Request.Generates) {
    if (Request.Located)
      Prepared->Clang->trackLines();
    Prepared->Clang->startModule(Prepared->Context, Request.File);
  }
  return !Request.Includes || readIncludes(Request, H);
}

static const RegisterCommand<api::PrepareCommand, prepare> Registration;

/// The directives that \p Source begins with, up to the last #include or the
/// end of the #if around it.
static StringRef leadingIncludes(StringRef Source) {
  using namespace clang::tok;
  clang::LangOptions Language;
  Language.LineComment = true;
  clang::Lexer Raw({}, Language, Source.begin(), Source.begin(), Source.end());
  size_t End = 0;
  int Depth = 0;
  bool Includes = false;
  clang::Token Next;
  for (Raw.LexFromRawLexer(Next); Next.is(hash); Raw.LexFromRawLexer(Next)) {
    Raw.setParsingPreprocessorDirective(true);
    Raw.LexFromRawLexer(Next);
    const StringRef Name =
        Next.is(raw_identifier) ? Next.getRawIdentifier() : "";
    Depth += Name.starts_with("if") - (Name == "endif");
    Includes |= Name == "include";
    while (!Next.isOneOf(eod, eof))
      Raw.LexFromRawLexer(Next);
    if (Depth == 0 && std::exchange(Includes, false))
      End = Raw.getCurrentBufferOffset();
  }
  const StringRef Found = Source.take_front(End);
  return Found.ends_with('\n') && json::isUTF8(Found) ? Found : "";
}

static json::Array listParts(const Options &Opts, bool Extended, bool Located) {
  api::PrepareRequest Part{
      {.File = Opts.File, .Args = Opts.DriverArgs, .Extended = Extended}};
  api::PrepareRequest First = Part;
  // Clang's headers are the same for every file.
  First.File.clear();
  json::Array Parts{json::Value(First)};

  if (const StringRef Text = leadingIncludes(Opts.Source); !Text.empty()) {
    // Clang sets a file's locations aside when it opens it.
    const uint64_t Room = PowerOf2Ceil(Opts.Source.size() + (1 << 15));
    Part.Includes = {Text.str(), static_cast<int64_t>(Room),
                     static_cast<int64_t>(Opts.Warnings)};
    // Stock Clang generates code as it reads, so its generator comes first.
    // Otherwise the run with source lines can share the headers.
    if (Extended) {
      Parts.emplace_back(Part);
      Part.Includes.reset();
    }
  }
  Part.Generates = true;
  Part.Located = Located;
  Parts.emplace_back(Part);
  return Parts;
}

Preamble *dxstep::findPreamble(const Options &Opts, bool Extended, bool Located,
                               Host &H) {
  H.restartAfter(api::PrepareCommand::Name,
                 Opts.Lang == Language::HLSL
                     ? listParts(Opts, Extended, Located)
                     : json::Array());
  if (!Prepared)
    return nullptr;
  Prepared->Files.Current = &H;
  Prepared->Clang->setWarnings(Opts.Warnings);
  Prepared->Clang->setSource(Opts);
  return Prepared;
}
