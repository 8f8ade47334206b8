// The commands that a reduction takes its candidates from. The "language" is
// "ir", "hlsl", or "text" for IR that does not load.

#include "reduce/Reducer.h"
#include "support/Command.h"
#include "support/LineDiff.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::reduce;

static Candidate cutLines(StringRef Text, const Cut &C) {
  std::vector<HashedLine> Lines = splitLines(Text);
  Candidate Result{unsigned(Lines.size()), ""};
  for (auto [Index, Line] : enumerate(Lines))
    if (Index < C.From || Index - C.From >= C.Count)
      Result.Text->append(Line.Text).push_back('\n');
  return Result;
}

static CommandResult reducePassesCommand(const json::Object &Request, Host &) {
  std::optional<StringRef> Language = Request.getString("language");
  return Language == "ir"     ? listIRPasses()
         : Language == "hlsl" ? listHLSLPasses()
                              : std::vector<StringRef>{"lines"};
}

/// Reads the file "input". The answer has the "total", and the "text" with its
/// "digest" if there is a candidate.
static CommandResult reduceCutCommand(const json::Object &Request, Host &H) {
  std::string Text = H.readFile("input").value_or("");
  Cut C{Request.getString("pass").value_or(""),
        unsigned(Request.getInteger("from").value_or(0)),
        unsigned(Request.getInteger("count").value_or(0)),
        Request.getString("entry").value_or("")};
  std::optional<StringRef> Language = Request.getString("language");
  Candidate Result = Language == "ir"     ? cutIR(Text, C)
                     : Language == "hlsl" ? cutHLSL(Text, C)
                                          : cutLines(Text, C);

  json::Object Answer{{"total", Result.Total}};
  if (C.Count != 0 && Result.Text && *Result.Text != Text) {
    Answer["text"] = jsonText(*Result.Text);
    Answer["digest"] = utohexstr(xxh3_64bits(*Result.Text));
  }
  return Answer;
}

static const RegisterCommand Passes("reducePasses", reducePassesCommand);
static const RegisterCommand CutCommand("reduceCut", reduceCutCommand);
