#include "driver/ResolveOptions.h"
#include "frontend/EntryPoints.h"
#include "frontend/FileSystem.h"
#include "input/Arguments.h"
#include "input/Profile.h"
#include "input/RunLine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace dxstep;

/// Fills what \p Opts leaves open from the source's RUN line.
static void inferFromRunLine(Options &Opts, Host &H) {
  StringRef Directory = sys::path::parent_path(Opts.File);
  std::optional<RunLine> Line = readRunLine(
      Opts.Source, Directory.empty() ? "." : Directory, Opts.RunLine);
  if (!Line)
    return;
  std::optional<Arguments> Args =
      expectedToOptional(parseArguments(Line->Args, H));
  if (!Args)
    return;
  Options &From = Args->Given;
  auto Note = [&](const Twine &Option) {
    Opts.Inferred.push_back({Option.str(), "the RUN line"});
  };

  if (Opts.Profile.empty() && !From.Profile.empty()) {
    Opts.Profile = From.Profile;
    Note("-T " + From.Profile);
  }
  if (Opts.Profile.empty() && !Line->Triple.empty()) {
    Opts.Triple = Line->Triple;
    Note("-mtriple=" + Line->Triple);
  }
  if (Opts.Entry.empty() && !From.Entry.empty()) {
    Opts.Entry = From.Entry;
    Note("-E " + From.Entry);
  }
  if (!Opts.OptLevel && From.OptLevel) {
    Opts.OptLevel = From.OptLevel;
    Note("-O" + Twine(*From.OptLevel));
  }
  // The writers are in the back end, so asking for their output asks for it.
  if (!Opts.Passes && From.Passes && !Opts.WantContainer && !Opts.WantListing) {
    Opts.Passes = From.Passes;
    Note("--passes=" + *From.Passes);
  }
  if (Opts.Warnings == WarningMode::Show && From.Warnings != Opts.Warnings) {
    Opts.Warnings = From.Warnings;
    Note(From.Warnings == WarningMode::Fail ? "-WX" : "-no-warnings");
  }
  append_range(Opts.StrippedParts, From.StrippedParts);
  for (StringRef Text : concat<std::string>(From.Caveats, Args->Refusals))
    if (!is_contained(Opts.Caveats, Text))
      Opts.Caveats.push_back(("in the RUN line, " + Text).str());

  // Clang takes the last of two options, so those given come after. Of these
  // pairs it refuses to have both.
  static constexpr std::pair<StringLiteral, StringLiteral> Rivals[] = {
      {"-Zpr", "-Zpc"}, {"-Zpc", "-Zpr"}, {"-Zss", "-Zsb"}, {"-Zsb", "-Zss"}};
  for (auto [Given, Rival] : Rivals)
    if (is_contained(Opts.DriverArgs, Given))
      erase(From.DriverArgs, Rival);
  if (!From.DriverArgs.empty()) {
    Opts.DriverArgs.insert(Opts.DriverArgs.begin(), From.DriverArgs.begin(),
                           From.DriverArgs.end());
    Note(join(From.DriverArgs, " "));
  }
}

/// DXIL begins with shader model 6.0, and DXC compiles an older one as that.
static void promoteProfile(Options &Opts) {
  std::optional<Triple> Target = parseProfile(Opts.Profile);
  if (!Target || Target->getEnvironment() == Triple::RootSignature ||
      Target->getOSVersion().getMajor() >= 6)
    return;
  std::string Promoted = makeProfile(Target->getEnvironment(), VersionTuple(6));
  Opts.Caveats.push_back(
      "DXIL begins with shader model 6.0: " + Opts.Profile +
      (Opts.Stock ? " is kept for --stock, and DXC would compile it as "
                  : " is promoted to ") +
      Promoted);
  if (!Opts.Stock)
    Opts.Profile = Promoted;
}

static const SourceFunction *chooseEntry(const Options &Opts,
                                         const std::optional<Triple> &Target) {
  ArrayRef<SourceFunction> All = Opts.Functions;
  bool HasMain = any_of(All, [](auto &F) { return F.Name == "main"; });
  bool HasExports = any_of(All, [](auto &F) { return F.Exported; });
  for (bool Doubtful : {false, true}) {
    const SourceFunction *Found = find_if(All, [&](const SourceFunction &F) {
      if (F.Stage == Triple::UnknownEnvironment || F.Doubtful != Doubtful)
        return false;
      if (!Opts.Entry.empty())
        return F.Name == Opts.Entry;
      if (Doubtful && HasExports && !Target)
        return false;
      return HasMain ? F.Name == "main"
                     : !Target || Target->getEnvironment() == F.Stage;
    });
    if (Found != All.end())
      return Found;
  }
  return nullptr;
}

/// Fills the profile and the entry from the functions of the source.
static void inferFromSource(Options &Opts) {
  std::optional<Triple> Target = parseProfile(Opts.Profile);
  if (Target &&
      (!Opts.Entry.empty() || Target->getEnvironment() == Triple::Library))
    return;

  bool IsLibrary =
      !Target && Opts.Entry.empty() &&
      count_if(Opts.Functions, [](auto &F) { return F.Marked; }) > 1;
  const SourceFunction *Chosen =
      IsLibrary ? nullptr : chooseEntry(Opts, Target);
  if (!Chosen) {
    if (Target)
      return;
    Opts.Profile = makeProfile(Triple::Library);
    Opts.GuessedLibrary = !IsLibrary;
    Opts.Inferred.push_back(
        {"-T " + Opts.Profile, IsLibrary ? "several [shader] functions"
                                         : "no entry point was found"});
    if (any_of(Opts.Functions, [&](auto &F) { return F.Name == Opts.Entry; }))
      Opts.Caveats.push_back(
          "option -E is ignored: nothing tells the stage of '" + Opts.Entry +
          "', so give a profile with -T");
    return;
  }
  std::string Reason = Chosen->Evidence + " on " + Chosen->Name;
  if (!Target) {
    Opts.Profile = makeProfile(Chosen->Stage);
    Opts.Inferred.push_back({"-T " + Opts.Profile, Reason});
  }
  if (Opts.Entry.empty() && !StringRef(Opts.Profile).starts_with("lib")) {
    Opts.Entry = Chosen->Name;
    Opts.Inferred.push_back({"-E " + Opts.Entry, Reason});
  }
}

/// Clang refuses these, so they stay only where an extension will take them.
static void dropLibraryOptions(Options &Opts) {
  const bool IsLibrary = StringRef(Opts.Profile).starts_with("lib");
  if (IsLibrary && !Opts.Stock)
    return;
  for (StringRef Name :
       {"-default-linkage", "-export-shaders-only",
        "-enable-payload-qualifiers", "-disable-payload-qualifiers"}) {
    std::vector<std::string> &Args = Opts.DriverArgs;
    if (is_contained(Args, Name))
      Opts.Caveats.push_back(
          ("option " + Name + " is ignored: " +
           (IsLibrary ? "Clang lacks it" : "it concerns only libraries"))
              .str());
    for (auto At = find(Args, Name); At != Args.end(); At = find(Args, Name))
      Args.erase(At, At + (Name == "-default-linkage" ? 2 : 1));
  }
}

/// A line from a script names its source, which here may go by another name.
static Error checkInputs(Arguments &Args, StringRef File, Host &H) {
  auto Find = [&](StringRef Path) {
    return H.findFile(normalizePath(Path), /*AnyCase=*/false);
  };
  auto Name = [](StringRef Path) {
    return sys::path::filename(Path, sys::path::Style::windows);
  };
  for (auto [I, Input] : enumerate(Args.Inputs)) {
    if (I > 0 || (!Args.NamesProgram && Name(Input) != Name(File)))
      return createStringError("'" + Input + "' is no option");
    if (auto Named = Find(Input); Named && Named != Find(File))
      Args.Given.Caveats.push_back(
          ("the options name '" + Input + "', but '" + File + "' is compiled")
              .str());
  }
  return Error::success();
}

Expected<Options> dxstep::resolveOptions(StringRef File,
                                         ArrayRef<std::string> Words, Host &H) {
  Expected<Arguments> Args = parseArguments(Words, H);
  if (!Args)
    return Args.takeError();
  if (!Args->Refusals.empty())
    return createStringError(Args->Refusals.front());
  if (Error E = checkInputs(*Args, File, H))
    return E;

  Options Opts = std::move(Args->Given);
  if (Opts.ContinueWith.empty() != Opts.ContinueAfter.empty())
    return createStringError("--continue and --after go together");
  Opts.File = File;
  std::optional<std::string> Bytes = H.readFile(Opts.File);
  if (!Bytes)
    return createStringError("cannot read '" + Opts.File + "'");
  Opts.Lang = detectLanguage(*Bytes);
  if (Opts.Lang != Language::HLSL && !Opts.DriverArgs.empty())
    Opts.Caveats.push_back(
        "the input is not HLSL, so these options are ignored: " +
        join(Opts.DriverArgs, " "));
  if (Opts.Lang == Language::HLSL || Opts.Lang == Language::IR) {
    Opts.Source = cleanText(*Bytes);
    inferFromRunLine(Opts, H);
  } else {
    Opts.Source = std::move(*Bytes);
  }

  if (!Opts.Profile.empty() && !parseProfile(Opts.Profile))
    return createStringError("invalid profile '" + Opts.Profile +
                             "': use one such as cs_6_6, ps_6_0 or lib_6_3");
  promoteProfile(Opts);
  if (Opts.Lang == Language::HLSL) {
    findFunctions(Opts, H);
    inferFromSource(Opts);
    dropLibraryOptions(Opts);
  }

  std::vector<std::string> Front;
  if (!Opts.Profile.empty())
    append_values(Front, "-T", Opts.Profile);
  if (!Opts.Entry.empty())
    append_values(Front, "-E", Opts.Entry);
  if (Opts.OptLevel)
    Front.push_back("-O" + utostr(*Opts.OptLevel));
  Opts.DriverArgs.insert(Opts.DriverArgs.begin(), Front.begin(), Front.end());
  return Opts;
}
