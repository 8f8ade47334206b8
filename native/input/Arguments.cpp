#include "input/Arguments.h"
#include "api/ArgumentsCommand.h"
#include "input/DXCOptions.h"
#include "support/Command.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace dxstep;

using WordList = ArrayRef<std::string>;

/// Reads one of dxstep's own options. False if \p Word is none of them.
static Expected<bool> readOwnOption(StringRef Word, Options &Opts) {
  auto [Name, Value] = Word.split('=');
  if (Word == "--stock" || Word == "--repair") {
    (Word == "--stock" ? Opts.Stock : Opts.Repair) = true;
    if (Opts.Stock && Opts.Repair)
      return createStringError("--repair and --stock do not go together: a "
                               "repair is no part of stock LLVM");
    return true;
  }
  if (Word == "--no-upgrade") {
    Opts.Upgrade = false;
    return true;
  }
  if (Name == "--passes") {
    Opts.Passes = Value;
  } else if (Name == "--skip") {
    for (StringRef Pass : split(Value, ','))
      if (!Pass.empty())
        Opts.Skip.emplace_back(Pass);
  } else if (Name == "--continue") {
    Opts.ContinueWith = Value;
  } else if (Name == "--after") {
    Opts.ContinueAfter = Value;
  } else if (Name == "--run-line") {
    unsigned Number = 0;
    if (Value.getAsInteger(10, Number) || Number == 0)
      return createStringError("--run-line takes a number from 1");
    Opts.RunLine = Number;
  } else {
    return false;
  }
  if (Name == Word)
    return createStringError(Name + " needs a value, as in " + Name + "=...");
  return true;
}

static Error readOptLevel(StringRef Level, Options &Opts) {
  if (Level == "d")
    Level = "0";
  unsigned Number = 0;
  if (Level.getAsInteger(10, Number) || Number > 3)
    return createStringError("unknown optimization level -O" + Level +
                             ": use -O0 to -O3, or -Od");
  Opts.OptLevel = Number;
  return Error::success();
}

/// Carries out an option that the table marks as dxstep's own.
static Error applyDXCOption(StringRef Name, StringRef Value, Options &Opts) {
  if (Name == "O")
    return readOptLevel(Value, Opts);
  if (Name == "T")
    Opts.Profile = Value;
  else if (Name == "E")
    Opts.Entry = Value;
  else if (Name == "Vn")
    Opts.HeaderVariable = Value;
  else if (Name == "WX" && Opts.Warnings != WarningMode::Hide)
    Opts.Warnings = WarningMode::Fail;
  else if (Name == "no-warnings")
    Opts.Warnings = WarningMode::Hide;
  else if (Name == "all-warnings")
    Opts.DriverArgs.emplace_back("-Wall");
  else if (Name == "Qstrip_debug")
    append_values(Opts.StrippedParts, "ILDB", "SRCI");
  else if (Name == "Qstrip_rootsignature")
    Opts.StrippedParts.emplace_back("RTS0");
  return Error::success();
}

/// Returns how many of \p Words the option takes.
static Expected<size_t> readDXCOption(const DXCOptionMatch &Match,
                                      WordList Words, Arguments &Result) {
  auto [Row, Name, Joined] = Match;
  size_t Count = 1 + Row->Values - (Row->Values && !Joined.empty());
  if (Count > Words.size())
    return createStringError("option " + Words[0] + " needs a value");
  StringRef Value = Count > 1 ? StringRef(Words[Count - 1]) : Joined;
  std::string Dashed = ("-" + Name).str();
  Options &Opts = Result.Given;

  switch (Row->How) {
  case Treatment::Forward:
    if (unsigned Space = 0;
        Name == "auto-binding-space" && Value.getAsInteger(10, Space))
      return createStringError(Dashed + " takes the number of a space");
    if (Name == "default-linkage" && Value != "internal" && Value != "external")
      return createStringError(Dashed + " takes internal or external");
    // Of the options with a value, Clang takes only the short ones joined.
    if (Count > 1 || (Row->Values && Name.size() > 2))
      append_values(Opts.DriverArgs, Dashed, Value.str());
    else
      Opts.DriverArgs.push_back(Dashed + Joined.str());
    break;
  case Treatment::Own:
    if (Error E = applyDXCOption(Name, Value, Opts))
      return E;
    break;
  case Treatment::Output:
    Opts.Outputs[Dashed] = Value;
    Opts.WantListing |= Name == "Fc";
    Opts.WantContainer |= Name != "Fc" && Name != "Fe";
    break;
  case Treatment::Moot:
    break;
  case Treatment::Warn:
    Opts.Caveats.push_back(
        ("option " + Words[0] + " is ignored: " + Row->Reason).str());
    break;
  case Treatment::Refuse:
    Result.Refusals.push_back(
        (Words[0] + " is not supported: " + Row->Reason).str());
  }
  return Count;
}

/// As above, for an option that only Clang has, such as -mllvm.
static Expected<size_t> readClangOption(WordList Words, Arguments &Result) {
  auto Pointers = to_vector(
      map_range(Words, [](const std::string &Word) { return Word.c_str(); }));
  opt::InputArgList List(Pointers.begin(), Pointers.end());
  unsigned Count = 0;
  std::unique_ptr<opt::Arg> A = clang::getDriverOptTable().ParseOneArg(
      List, Count, opt::Visibility(clang::options::DXCOption));
  if (!A)
    return createStringError("option " + Words[0] + " needs a value");
  const opt::Option &Option = A->getOption();
  if (Option.matches(clang::options::OPT_UNKNOWN) ||
      Option.matches(clang::options::OPT_INPUT))
    Result.Refusals.push_back("unknown argument: '" + Words[0] + "'");
  else
    append_range(Result.Given.DriverArgs, Words.take_front(Count));
  return Count;
}

static bool isPath(StringRef Word, Host &H) {
  if (!Word.starts_with("/"))
    return Word == "-" || !Word.starts_with("-");
  if (H.findFile(Word, /*AnyCase=*/false))
    return true;
  // Of a file that is missing, the error should say so.
  std::optional<DXCOptionMatch> Match = findDXCOption(Word);
  if (Match && (Match->Name == "I" || Match->Name.starts_with("F")))
    return false;
  StringRef Name = Word.drop_front().split('=').first;
  return Name.contains('/') || (!Match && Name.contains('.'));
}

static bool isProgram(StringRef Word) {
  std::string Name =
      sys::path::filename(Word, sys::path::Style::windows).lower();
  StringRef Stem = Name;
  Stem.consume_back(".exe");
  return is_contained({"dxc", "fxc", "clang-dxc"}, Stem);
}

/// Puts the words of each @file in its place. Backslashes are kept, as in DXC.
static Error expand(WordList Words, Host &H, std::vector<std::string> &Into,
                    SmallVector<StringRef> Open = {}) {
  for (StringRef Word : Words) {
    if (!Word.consume_front("@")) {
      Into.emplace_back(Word);
      continue;
    }
    if (is_contained(Open, Word))
      return createStringError("response file '" + Word + "' names itself");
    std::optional<std::string> Bytes = H.readFile(Word);
    if (!Bytes)
      return createStringError("cannot read response file '" + Word + "'");
    BumpPtrAllocator Allocator;
    StringSaver Saver(Allocator);
    SmallVector<const char *> Tokens;
    cl::TokenizeWindowsCommandLine(cleanText(*Bytes), Saver, Tokens);
    Open.push_back(Word);
    if (Error E = expand(to_vector_of<std::string>(Tokens), H, Into, Open))
      return E;
    Open.pop_back();
  }
  return Error::success();
}

Expected<Arguments> dxstep::parseArguments(WordList Words, Host &H) {
  std::vector<std::string> All;
  if (Error E = expand(Words, H, All))
    return E;
  // The marks with which cmd, PowerShell and sh go on in the next line.
  erase_if(All,
           [](StringRef Word) { return is_contained({"^", "`", "\\"}, Word); });

  Arguments Result;
  for (WordList Left = All; !Left.empty();) {
    StringRef Word = Left.front();
    if (Word.empty() || isPath(Word, H)) {
      if (isProgram(Word) && !Result.NamesProgram)
        Result.NamesProgram = true;
      else if (!Word.empty())
        Result.Inputs.emplace_back(Word);
      Left = Left.drop_front();
      continue;
    }
    Expected<bool> IsOwn = readOwnOption(Word, Result.Given);
    if (!IsOwn)
      return IsOwn.takeError();
    std::optional<DXCOptionMatch> Match = findDXCOption(Word);
    Expected<size_t> Count = *IsOwn  ? Expected<size_t>(1)
                             : Match ? readDXCOption(*Match, Left, Result)
                                     : readClangOption(Left, Result);
    if (!Count)
      return Count.takeError();
    append_range(Result.Rest, Left.take_front(*Count));
    Left = Left.drop_front(*Count);
  }

  // The hash of the source needs debug information, which -Zs would have given.
  if (any_of(All, [](StringRef Word) { return Word.substr(1) == "Zs"; }))
    erase(Result.Given.DriverArgs, "-Zss");
  return Result;
}

/// Lets the CLI find its files with the one table of DXC's options.
static Expected<api::ArgumentsReply>
argumentsCommand(const api::ArgumentsRequest &Request, Host &H) {
  Expected<Arguments> Args = parseArguments(Request.Args, H);
  if (!Args)
    return Args.takeError();
  if (!Args->Refusals.empty())
    return createStringError(Args->Refusals.front());
  std::map<std::string, std::string> &Paths = Args->Given.Outputs;
  return api::ArgumentsReply{.Inputs = Args->Inputs,
                             .Container = Paths["-Fo"],
                             .Listing = Paths["-Fc"],
                             .Header = Paths["-Fh"],
                             .RootSignature = Paths["-Frs"],
                             .Hash = Paths["-Fsh"],
                             .Messages = Paths["-Fe"],
                             .Rest = Args->Rest};
}

static const RegisterCommand<api::ArgumentsCommand, argumentsCommand>
    Registration;
