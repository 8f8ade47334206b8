// FileCheck, from LLVM's library. Besides printing its errors, it reports them
// as an event, so that a failed line can be shown beside the input.

#include "llvm/FileCheck/FileCheck.h"
#include "api/Tools.h"
#include "driver/tools/Tool.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace dxstep;

namespace {

struct CheckOptions {
  cl::opt<std::string> CheckFile{cl::Positional, cl::Required};
  cl::opt<std::string> InputFile{"input-file", cl::init("-")};
  cl::list<std::string> Prefixes{"check-prefixes", cl::CommaSeparated};
  cl::alias Prefix{"check-prefix", cl::aliasopt(Prefixes), cl::CommaSeparated};
  cl::list<std::string> Comments{"comment-prefixes", cl::CommaSeparated};
  cl::list<std::string> Forbidden{"implicit-check-not"};
  cl::list<std::string> Defines{"D", cl::AlwaysPrefix};
  cl::opt<bool> StrictWhitespace{"strict-whitespace"};
  cl::opt<bool> IgnoreCase{"ignore-case"};
  cl::opt<bool> AllowEmpty{"allow-empty"};
  cl::opt<bool> AllowUnusedPrefixes{"allow-unused-prefixes"};
  cl::opt<bool> AllowOverlap{"allow-deprecated-dag-overlap"};
  cl::opt<bool> FullLines{"match-full-lines"};
  cl::opt<bool> ScopeVariables{"enable-var-scope"};
  // These only say how much is printed.
  cl::list<std::string> Dump{"dump-input"};
  cl::list<std::string> DumpFilter{"dump-input-filter"};
  cl::list<std::string> DumpContext{"dump-input-context"};
  cl::opt<bool> Verbose{"v"};
  cl::opt<bool> VeryVerbose{"vv"};

  FileCheckRequest toRequest() const {
    FileCheckRequest Request;
    append_range(Request.CheckPrefixes, Prefixes);
    append_range(Request.CommentPrefixes, Comments);
    append_range(Request.ImplicitCheckNot, Forbidden);
    append_range(Request.GlobalDefines, Defines);
    Request.NoCanonicalizeWhiteSpace = StrictWhitespace;
    Request.IgnoreCase = IgnoreCase;
    Request.AllowEmptyInput = AllowEmpty;
    Request.AllowUnusedPrefixes = AllowUnusedPrefixes;
    Request.AllowDeprecatedDagOverlap = AllowOverlap;
    Request.MatchFullLines = FullLines;
    Request.EnableVarScope = ScopeVariables;
    return Request;
  }
};

/// Groups FileCheck's messages into errors, each with the notes after it.
struct Failures {
  SourceMgr &SM;
  unsigned CheckBuffer = 0;
  unsigned InputBuffer = 0;
  std::vector<api::CheckFailure> List = {};

  std::optional<api::Number> lineIn(unsigned Buffer,
                                    const SMDiagnostic &D) const {
    if (Buffer && SM.FindBufferContainingLoc(D.getLoc()) == Buffer)
      return D.getLineNo();
    return std::nullopt;
  }

  void add(const SMDiagnostic &D) {
    D.print(/*ProgName=*/nullptr, errs());
    if (D.getKind() == SourceMgr::DK_Error)
      List.push_back({.Message = D.getMessage().str(),
                      .Line = lineIn(CheckBuffer, D),
                      .Directive = D.getLineContents().trim().str()});
    else if (!List.empty())
      List.back().Notes.push_back({.Message = D.getMessage().str(),
                                   .InputLine = lineIn(InputBuffer, D)});
  }
};

} // namespace

/// Returns FileCheck's exit status: 1 for a mismatch, 2 for a bad test.
static int compare(FileCheck &Checker, MemoryBuffer &Checks,
                   MemoryBuffer &Input, Failures &Found) {
  auto Add = [&](MemoryBuffer &File) {
    SmallString<0> Storage;
    return Found.SM.AddNewSourceBuffer(
        MemoryBuffer::getMemBufferCopy(Checker.CanonicalizeFile(File, Storage),
                                       File.getBufferIdentifier()),
        SMLoc());
  };
  auto TextOf = [&](unsigned Buffer) {
    return Found.SM.getMemoryBuffer(Buffer)->getBuffer();
  };
  Found.CheckBuffer = Add(Checks);
  if (Checker.readCheckFile(Found.SM, TextOf(Found.CheckBuffer)))
    return 2;
  Found.InputBuffer = Add(Input);
  return Checker.checkInput(Found.SM, TextOf(Found.InputBuffer)) ? 0 : 1;
}

ToolResult dxstep::runFileCheck(const ToolCall &Call) {
  CheckOptions Options;
  if (Error E = Call.parseOptions())
    return E;
  FileCheck Checker(Options.toRequest());
  if (!Checker.ValidateCheckPrefixes())
    return 2;
  auto Checks = Call.read(Options.CheckFile);
  if (!Checks)
    return Checks.takeError();
  auto Input = Call.read(Options.InputFile);
  if (!Input)
    return Input.takeError();
  StringRef InputName = (*Input)->getBufferIdentifier();
  if ((*Input)->getBufferSize() == 0 && !Options.AllowEmpty) {
    errs() << "FileCheck error: '" << InputName << "' is empty.\n";
    return 2;
  }

  SourceMgr SM;
  Failures Found{SM};
  SM.setDiagHandler([](const SMDiagnostic &D,
                       void *To) { static_cast<Failures *>(To)->add(D); },
                    &Found);
  int Status = compare(Checker, **Checks, **Input, Found);
  Call.H.emit(api::ComparisonEvent{{.CheckFile = Options.CheckFile,
                                    .InputFile = InputName.str(),
                                    .Failures = std::move(Found.List)}});
  return Status;
}
