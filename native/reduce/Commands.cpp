// The commands that a reduction takes its candidates from.

#include "api/ReduceCutCommand.h"
#include "api/ReducePassesCommand.h"
#include "reduce/Reducer.h"
#include "support/Command.h"
#include "support/LineDiff.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::reduce;
using api::CutLanguage;

static Candidate cutLines(StringRef Text, const Cut &C) {
  std::vector<HashedLine> Lines = splitLines(Text);
  Candidate Result{unsigned(Lines.size()), ""};
  for (auto [Index, Line] : enumerate(Lines))
    if (Index < C.From || Index - C.From >= C.Count)
      Result.Text->append(Line.Text).push_back('\n');
  return Result;
}

static Expected<std::vector<std::string>>
reducePassesCommand(const api::ReducePassesRequest &Request, Host &) {
  std::vector<StringRef> Passes =
      Request.Language == CutLanguage::IR     ? listIRPasses()
      : Request.Language == CutLanguage::HLSL ? listHLSLPasses()
                                              : std::vector<StringRef>{"lines"};
  return std::vector<std::string>(Passes.begin(), Passes.end());
}

static Expected<api::ReduceCutReply>
reduceCutCommand(const api::ReduceCutRequest &Request, Host &H) {
  std::string Text = H.readFile("input").value_or("");
  Cut C{Request.Pass, unsigned(Request.From), unsigned(Request.Count),
        Request.Entry};
  Candidate Result = Request.Language == CutLanguage::IR ? cutIR(Text, C)
                     : Request.Language == CutLanguage::HLSL
                         ? cutHLSL(Text, C)
                         : cutLines(Text, C);

  api::ReduceCutReply Answer{.Total = Result.Total};
  if (C.Count != 0 && Result.Text && *Result.Text != Text) {
    Answer.Text = Result.Text;
    Answer.Digest = utohexstr(xxh3_64bits(*Result.Text));
  }
  return Answer;
}

static const RegisterCommand<api::ReducePassesCommand, reducePassesCommand>
    Passes;
static const RegisterCommand<api::ReduceCutCommand, reduceCutCommand>
    CutCommand;
