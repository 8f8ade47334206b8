#include "input/Arguments.h"
#include "api/ArgumentsCommand.h"
#include "support/Command.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"

using namespace llvm;
using namespace dxstep;
namespace dxc = clang::options;

/// Reads one of dxstep's own options. False if \p Word is none of them.
static Expected<bool> readOwnOption(StringRef Word, Options &Opts) {
  auto [Name, Value] = Word.split('=');
  if (Word == "--stock") {
    Opts.Stock = true;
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

Expected<Arguments> dxstep::parseArguments(ArrayRef<std::string> Words,
                                           Host &H) {
  Arguments Result;
  Options &Opts = Result.Given;
  auto Pointers = to_vector(
      map_range(Words, [](const std::string &Word) { return Word.c_str(); }));
  opt::InputArgList List(Pointers.begin(), Pointers.end());

  // An extension may know an option that Clang lacks, so the word after one
  // stays with it, unless there is no other input.
  bool AfterUnknown = false;
  std::optional<std::string> Doubtful;

  for (unsigned Next = 0; Next < Words.size();) {
    unsigned First = Next;
    StringRef Word = Words[First];
    Expected<bool> Own = readOwnOption(Word, Opts);
    if (!Own)
      return Own.takeError();
    if (*Own || Word.empty()) {
      Result.Rest.push_back(Words[Next++]);
      continue;
    }
    if (Word.starts_with("/") && H.readFile(Word)) {
      Result.Inputs.push_back(Words[Next++]);
      continue;
    }

    std::unique_ptr<opt::Arg> A = clang::getDriverOptTable().ParseOneArg(
        List, Next, opt::Visibility(dxc::DXCOption));
    if (!A)
      return createStringError("option " + Word + " needs a value");
    ArrayRef<std::string> Spelled = Words.slice(First, Next - First);
    const opt::Option &Option = A->getOption();
    bool IsInput = Option.matches(dxc::OPT_INPUT);
    if (IsInput && !AfterUnknown) {
      Result.Inputs.emplace_back(Word);
      continue;
    }
    if (IsInput)
      Doubtful = Word;
    AfterUnknown = Option.matches(dxc::OPT_UNKNOWN);
    if (AfterUnknown)
      Result.Unknown.emplace_back(Word);
    append_range(Result.Rest, Spelled);

    if (Option.matches(dxc::OPT_target_profile)) {
      Opts.Profile = A->getValue();
    } else if (Option.matches(dxc::OPT_dxc_entrypoint)) {
      Opts.Entry = A->getValue();
    } else if (Option.matches(dxc::OPT__SLASH_O)) {
      if (Error E = readOptLevel(A->getValue(), Opts))
        return E;
    } else if (Option.matches(dxc::OPT_dxc_Fo)) {
      Opts.WantContainer = true;
      Result.ContainerPath = A->getValue();
    } else if (Option.matches(dxc::OPT_dxc_Fc)) {
      Opts.WantListing = true;
      Result.ListingPath = A->getValue();
    } else if (Option.matches(dxc::OPT_spirv) ||
               Option.matches(dxc::OPT_metal)) {
      return createStringError(Word + " is not supported: the target is DXIL");
    } else {
      append_range(Opts.DriverArgs, Spelled);
    }
  }

  if (Result.Inputs.empty() && Doubtful && H.readFile(*Doubtful)) {
    Result.Inputs.push_back(*Doubtful);
    erase(Result.Rest, *Doubtful);
    erase(Opts.DriverArgs, *Doubtful);
  }
  return Result;
}

/// Lets the CLI find its files with the one table of DXC's options.
static Expected<api::ArgumentsReply>
argumentsCommand(const api::ArgumentsRequest &Request, Host &H) {
  Expected<Arguments> Args = parseArguments(Request.Args, H);
  if (!Args)
    return Args.takeError();
  return api::ArgumentsReply{.Inputs = Args->Inputs,
                             .Container = Args->ContainerPath,
                             .Listing = Args->ListingPath,
                             .Rest = Args->Rest};
}

static const RegisterCommand<api::ArgumentsCommand, argumentsCommand>
    Registration;
