// Candidates from edits of HLSL's text.

#include "reduce/Edits.h"
#include "reduce/Reducer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::reduce;

static constexpr std::pair<StringLiteral, Edits (*)(const Outline &, StringRef)>
    Passes[] = {
        {"comments", findComments},     {"unused", findUnused},
        {"statements", findStatements}, {"declarations", findDeclarations},
        {"operands", findOperands},     {"values", findValues},
        {"blocks", findBlocks},
};

std::vector<StringRef> reduce::listHLSLPasses() {
  auto Names = make_first_range(Passes);
  return {Names.begin(), Names.end()};
}

/// Where edits overlap, the first and widest wins.
static std::string applyEdits(StringRef Source, Edits Chosen) {
  stable_sort(Chosen, [](const SourceEdit &A, const SourceEdit &B) {
    return std::pair(A.Old.begin(), B.Old.size()) <
           std::pair(B.Old.begin(), A.Old.size());
  });
  std::string Result;
  const char *Done = Source.begin();
  for (const SourceEdit &E : Chosen) {
    if (E.Old.begin() < Done)
      continue;
    Result.append(Done, E.Old.begin()).append(E.New);
    Done = E.Old.end();
  }
  return Result.append(Done, Source.end());
}

/// Drops the blank lines, and the blanks at the ends of the others.
static std::string tidy(StringRef Source) {
  std::string Result;
  for (StringRef Line : split(Source, '\n'))
    // A blank line may end a macro.
    if (!Line.trim().empty() || StringRef(Result).ends_with("\\\n"))
      Result.append(Line.rtrim()).push_back('\n');
  return Result;
}

/// Whether \p After uses a name whose every declaration is gone. This spares
/// the compiler most of the candidates that it would refuse.
static bool losesDeclaration(const Outline &Before, const Outline &After) {
  StringSet<> Lost;
  for (const Item &It : Before.Items)
    if (It.Name)
      Lost.insert(Before[*It.Name].Text);
  // Parameters and lists are declarations too: a name that follows a word.
  for (unsigned I = 1; I < After.Tokens.size(); ++I)
    if ((After[I - 1].Kind == clang::tok::raw_identifier &&
         !After.isControl(I - 1)) ||
        After[I - 1].Text == ">" || After[I - 1].Text == ">>")
      Lost.erase(After[I].Text);
  for (unsigned I = 0; I < After.Tokens.size(); ++I)
    if (!After[I].InDirective && After[I - 1].Kind != clang::tok::period &&
        Lost.contains(After[I].Text))
      return true;
  return false;
}

Candidate reduce::cutHLSL(const std::string &Text, const Cut &C) {
  const auto *Pass =
      find_if(Passes, [&](const auto &P) { return P.first == C.Pass; });
  if (Pass == std::end(Passes))
    return {};
  Outline Before(Text);
  Edits All = Pass->second(Before, C.Entry);
  Candidate Result{unsigned(All.size()), std::nullopt};
  if (C.Count == 0 || C.From >= All.size())
    return Result;

  std::string Smaller = tidy(applyEdits(
      Text, ArrayRef(All).drop_front(C.From).take_front(C.Count).vec()));
  if (!losesDeclaration(Before, Outline(Smaller)))
    Result.Text = std::move(Smaller);
  return Result;
}
