// The filters that tests put between a compiler and FileCheck.

#include "driver/tools/Tool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace dxstep;

static bool isSymbolCharacter(char C) {
  return isAlnum(C) || StringRef("_.$").contains(C);
}

static void printDemangled(StringRef Text, bool WithParameters) {
  while (!Text.empty()) {
    StringRef Symbol = Text.take_while(isSymbolCharacter);
    StringRef Gap = Text.substr(Symbol.size()).take_until(isSymbolCharacter);
    std::string Name;
    bool IsMangled = nonMicrosoftDemangle(
        Symbol, Name, /*CanHaveLeadingDot=*/true, WithParameters);
    outs() << (IsMangled ? StringRef(Name) : Symbol) << Gap;
    Text = Text.substr(Symbol.size() + Gap.size());
  }
}

ToolResult dxstep::runCxxFilt(const ToolCall &Call) {
  cl::list<std::string> Symbols(cl::Positional);
  cl::opt<bool> NoParameters("no-params");
  cl::alias ShortNoParameters("p", cl::aliasopt(NoParameters));
  cl::opt<bool> KeepUnderscore("no-strip-underscore");
  cl::alias ShortKeepUnderscore("n", cl::aliasopt(KeepUnderscore));
  if (Error E = Call.parseOptions())
    return E;
  if (!Symbols.empty()) {
    printDemangled(join(Symbols, "\n") + "\n", !NoParameters);
    return 0;
  }
  auto File = Call.read("-");
  if (!File)
    return File.takeError();
  printDemangled((*File)->getBuffer(), !NoParameters);
  return 0;
}

/// GNU's grep takes more than this one, so nothing here is refused as wrong.
static Expected<Regex> readPattern(StringRef Pattern, StringRef Flags) {
  const bool Fixed = Flags.contains('F'), Extended = Flags.contains('E');
  Regex Matcher(Fixed ? Regex::escape(Pattern) : Pattern.str(),
                (Extended || Fixed ? Regex::NoFlags : Regex::BasicRegex) |
                    (Flags.contains('i') ? Regex::IgnoreCase : Regex::NoFlags));
  // LLVM's regular expressions are POSIX's, and would misread these in silence.
  Regex Additions(Extended ? R"(\\[bBsSwW<>1-9])" : R"(\\[bBsSwW<>|+?])");
  if (!Matcher.isValid() || (!Fixed && Additions.match(Pattern)))
    return make_error<UnsupportedError>("the pattern '" + Pattern +
                                        "' of grep");
  return Matcher;
}

/// Returns how many lines were selected.
static unsigned grepText(StringRef Text, const Regex &Matcher, StringRef Flags,
                         StringRef Label) {
  unsigned Selected = 0;
  SmallVector<StringRef> Match;
  while (!Text.empty()) {
    StringRef Line;
    std::tie(Line, Text) = Text.split('\n');
    Line.consume_back("\r");
    bool Matches = Matcher.match(Line, &Match) &&
                   (!Flags.contains('x') || Match[0] == Line);
    if (Matches == Flags.contains('v'))
      continue;
    ++Selected;
    if (!Flags.contains('q') && !Flags.contains('c'))
      outs() << Label << Line << '\n';
  }
  if (Flags.contains('c') && !Flags.contains('q'))
    outs() << Label << Selected << '\n';
  return Selected;
}

ToolResult dxstep::runGrep(const ToolCall &Call) {
  // LLVM's parser would take -h, and whatever its libraries declare.
  std::string Flags;
  SmallVector<StringRef> Words;
  bool ReadsOptions = true;
  for (StringRef Arg : Call.Args) {
    if (!ReadsOptions || Arg.size() < 2 || Arg[0] != '-')
      Words.push_back(Arg);
    else if (Arg == "--")
      ReadsOptions = false;
    else if (Arg.drop_front().ltrim("cEFiqvx").empty())
      Flags += Arg;
    else
      return Call.unsupportedOption(Arg);
  }
  if (Words.empty())
    return make_error<UnsupportedError>("grep without a pattern");
  Expected<Regex> Matcher = readPattern(Words.front(), Flags);
  if (!Matcher)
    return Matcher.takeError();

  if (Words.size() == 1)
    Words.push_back("-");
  bool Found = false, Missing = false;
  for (StringRef Path : drop_begin(Words)) {
    if (auto File = Call.read(Path)) {
      Found |= grepText((*File)->getBuffer(), *Matcher, Flags,
                        Words.size() > 2 ? Path.str() + ":" : "") > 0;
    } else {
      errs() << "grep: " << toString(File.takeError()) << '\n';
      Missing = true;
    }
  }
  if (Missing && !(Found && StringRef(Flags).contains('q')))
    return 2;
  return Found ? 0 : 1;
}
