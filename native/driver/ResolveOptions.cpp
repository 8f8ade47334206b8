#include "driver/ResolveOptions.h"
#include "frontend/EntryPoints.h"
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
  const Options &From = Args->Given;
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
  if (!From.DriverArgs.empty()) {
    // Clang takes the last of two options, so those given come after.
    Opts.DriverArgs.insert(Opts.DriverArgs.begin(), From.DriverArgs.begin(),
                           From.DriverArgs.end());
    Note(join(From.DriverArgs, " "));
  }
}

/// Fills the profile and the entry from the functions of the source.
static void inferFromSource(Options &Opts, Host &H) {
  std::optional<Triple> Target = parseProfile(Opts.Profile);
  if (Target &&
      (!Opts.Entry.empty() || Target->getEnvironment() == Triple::Library))
    return;

  std::vector<EntryPoint> Entries = findEntryPoints(Opts, H);
  bool HasMain = any_of(Entries, [](auto &E) { return E.Name == "main"; });
  bool IsLibrary = !Target && Opts.Entry.empty() &&
                   count_if(Entries, [](auto &E) { return E.Marked; }) > 1;
  auto Chosen = find_if(Entries, [&](const EntryPoint &E) {
    if (E.Stage == Triple::UnknownEnvironment || IsLibrary)
      return false;
    if (!Opts.Entry.empty())
      return E.Name == Opts.Entry;
    return HasMain ? E.Name == "main"
                   : !Target || Target->getEnvironment() == E.Stage;
  });

  if (Chosen == Entries.end()) {
    if (Target)
      return;
    Opts.Profile = makeProfile(Triple::Library);
    Opts.Inferred.push_back(
        {"-T " + Opts.Profile, IsLibrary ? "several [shader] functions"
                                         : "no entry point was found"});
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

Expected<Options> dxstep::resolveOptions(StringRef File,
                                         ArrayRef<std::string> Words, Host &H) {
  Expected<Arguments> Args = parseArguments(Words, H);
  if (!Args)
    return Args.takeError();
  if (!Args->Inputs.empty())
    return createStringError("'" + Args->Inputs.front() + "' is no option");

  Options Opts = std::move(Args->Given);
  if (Opts.ContinueWith.empty() != Opts.ContinueAfter.empty())
    return createStringError("--continue and --after go together");
  Opts.File = File;
  std::optional<std::string> Bytes = H.readFile(Opts.File);
  if (!Bytes)
    return createStringError("cannot read '" + Opts.File + "'");
  Opts.Lang = detectLanguage(*Bytes);
  // For HLSL, Clang's driver says so, unless an extension knows the option.
  if (Opts.Lang != Language::HLSL && !Args->Unknown.empty())
    return createStringError("unknown argument: '" + Args->Unknown[0] + "'");
  if (Opts.Lang == Language::HLSL || Opts.Lang == Language::IR) {
    Opts.Source = cleanText(*Bytes);
    inferFromRunLine(Opts, H);
  } else {
    Opts.Source = std::move(*Bytes);
  }

  if (!Opts.Profile.empty() && !parseProfile(Opts.Profile))
    return createStringError("invalid profile '" + Opts.Profile +
                             "': use one such as cs_6_6, ps_6_0 or lib_6_3");
  if (Opts.Lang == Language::HLSL)
    inferFromSource(Opts, H);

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
