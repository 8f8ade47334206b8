// The filters that tests put between a compiler and FileCheck.

#include "driver/tools/Tool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/LineIterator.h"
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

ToolResult dxstep::runGrep(const ToolCall &Call) {
  cl::opt<std::string> Pattern(cl::Positional, cl::Required);
  cl::opt<std::string> Input(cl::Positional, cl::init("-"));
  cl::opt<bool> Count("c");
  cl::opt<bool> Extended("E");
  cl::opt<bool> Fixed("F");
  cl::opt<bool> IgnoreCase("i");
  cl::opt<bool> Quiet("q");
  cl::opt<bool> Invert("v");
  cl::opt<bool> WholeLine("x");
  if (Error E = Call.parseOptions())
    return E;
  // LLVM's regular expressions are POSIX's, and would misread these in silence.
  if (!Fixed &&
      Regex(Extended ? R"(\\[bBsSwW<>])" : R"(\\[bBsSwW<>|+?])").match(Pattern))
    return make_error<UnsupportedError>("GNU's extensions in '" + Pattern +
                                        "' of grep");

  Regex Matcher(Fixed ? Regex::escape(Pattern) : Pattern.getValue(),
                (Extended || Fixed ? Regex::NoFlags : Regex::BasicRegex) |
                    (IgnoreCase ? Regex::IgnoreCase : Regex::NoFlags));
  if (std::string Problem; !Matcher.isValid(Problem)) {
    errs() << "grep: " << Problem << '\n';
    return 2;
  }
  auto File = Call.read(Input);
  if (!File)
    return File.takeError();

  unsigned Selected = 0;
  SmallVector<StringRef> Match;
  for (line_iterator Line(**File, /*SkipBlanks=*/false); !Line.is_at_eof();
       ++Line) {
    bool Matches =
        Matcher.match(*Line, &Match) && (!WholeLine || Match[0] == *Line);
    if (Matches == Invert)
      continue;
    ++Selected;
    if (!Quiet && !Count)
      outs() << *Line << '\n';
  }
  if (Count && !Quiet)
    outs() << Selected << '\n';
  return Selected ? 0 : 1;
}
