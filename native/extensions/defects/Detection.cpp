#include "extensions/defects/Detection.h"
#include "api/Defects.h"
#include "api/KnownDefectsCommand.h"
#include "extensions/defects/Table.h"
#include "frontend/FileSystem.h"
#include "support/Command.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace dxstep::defects {

/// More of one row would tell nothing new.
constexpr size_t MostOfOneRow = 8;

static api::Defect describe(const KnownDefect &Row, StringRef Subject) {
  api::Defect Found{};
  Found.Id = Row.Id;
  Found.Effect = Row.Effect;
  Found.Message = formatv(/*Validate=*/false, Row.Sentence, Subject);
  Found.Issue = api::nonEmpty(Row.Issue);
  Found.Pass = Row.Pass.str();
  Found.Repair = Row.Repair;
  return Found;
}

static void place(api::Defect &Found, StringRef File, unsigned Line,
                  unsigned Column) {
  Found.File = sys::path::remove_leading_dotslash(File).str();
  Found.Line = Line;
  Found.Column = api::nonZero(Column);
}

/// The innermost place in the user's files of \p I or, if a pass has made that
/// without one, of the first instruction after it that has one.
static void place(api::Defect &Found, const Instruction *I) {
  for (const Instruction *Next = I; Next; Next = Next->getNextNode())
    for (const DILocation *At = Next->getDebugLoc(); At;
         At = At->getInlinedAt())
      if (At->getLine() != 0 && !isBuiltIn(At->getFilename()))
        return place(Found, At->getFilename(), At->getLine(), At->getColumn());
}

/// Reports each subject once: a run with locations must find the same list.
/// Returns whether there was any.
static bool detect(const KnownDefect &Row, Module &M, Host &H) {
  StringSet<> Subjects;
  auto Send = [&](const Instruction *At, StringRef Subject) {
    if (Subjects.size() == MostOfOneRow || !Subjects.insert(Subject).second)
      return;
    api::Defect Found = describe(Row, Subject);
    place(Found, At);
    H.emit(api::DefectEvent{.Defect = std::move(Found)});
  };
  if (ModuleDetector *Detector = Row.InModule ? Row.InModule : Row.ByOptimizer)
    Detector(M, Send);
  if (IRDetector *Detector = Row.BeforePass ? Row.BeforePass : Row.InResult)
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        if (const Sighting Subject = Detector(I))
          Send(&I, *Subject);
  return !Subjects.empty();
}

static void detect(const KnownDefect &Row, const LiveSource &Live, Host &H) {
  std::set<std::tuple<StringRef, unsigned, std::string>> Seen;
  Row.InSource(Live, [&](clang::SourceLocation Loc, StringRef Subject) {
    const clang::SourceManager &Sources = Live.AST->getSourceManager();
    const clang::PresumedLoc At =
        Sources.getPresumedLoc(Sources.getFileLoc(Loc));
    if (At.isInvalid() || Seen.size() == MostOfOneRow ||
        !Seen.emplace(At.getFilename(), At.getLine(), Subject.str()).second)
      return;
    api::Defect Found = describe(Row, Subject);
    place(Found, At.getFilename(), At.getLine(), At.getColumn());
    H.emit(api::DefectEvent{.Defect = std::move(Found), .Suspected = true});
  });
}

namespace {

struct PackingPragma : clang::PragmaHandler {
  LiveSource &Live;

  explicit PackingPragma(LiveSource &Live)
      : PragmaHandler("pack_matrix"), Live(Live) {}

  void HandlePragma(clang::Preprocessor &PP, clang::PragmaIntroducer,
                    clang::Token &Name) override {
    using namespace clang::tok;
    clang::Token Next;
    PP.Lex(Next);
    if (Next.is(l_paren))
      PP.Lex(Next);
    if (Next.isOneOf(kw_row_major, kw_column_major))
      Live.Packings.emplace_back(Name.getLocation(), Next.is(kw_row_major));
  }
};

struct SourceWatcher : clang::ASTConsumer {
  LiveSource &Live;
  Host &H;

  SourceWatcher(LiveSource &Live, Host &H) : Live(Live), H(H) {}

  void HandleTranslationUnit(clang::ASTContext &Context) override {
    if (Context.getDiagnostics().hasErrorOccurred())
      return;
    Live.walk(Context);
    for (const KnownDefect &Row : allDefects())
      if (Row.InSource)
        detect(Row, Live, H);
  }
};

class StockHooks : public Hooks {
public:
  explicit StockHooks(Host &H) : H(H) {}

  void adjustArguments(std::vector<std::string> &Args) override {
    Live.Args = Args;
  }

  std::vector<std::unique_ptr<clang::ASTConsumer>>
  createConsumers(clang::CompilerInstance &Compiler) override {
    Compiler.getPreprocessor().AddPragmaHandler(new PackingPragma(Live));
    cast<SourceFileSystem>(Compiler.getVirtualFileSystem()).OtherIncludes =
        &Live.OtherIncludes;
    std::vector<std::unique_ptr<clang::ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<SourceWatcher>(Live, H));
    return Consumers;
  }

  void afterFrontend(Module &M, Observer &) override {
    for (const KnownDefect &Row : allDefects())
      if (Row.ByOptimizer)
        Row.ByOptimizer(M, [&](auto *, auto) { FromTheStart.insert(Row.Id); });
  }

  void beforeBackendPass(StringRef Pass, Module &M) override {
    for (const KnownDefect &Row : allDefects())
      if (Row.ByOptimizer && Pass == "dxil-resource-access" &&
          !FromTheStart.contains(Row.Id))
        detect(Row, M, H);
      else if (Row.BeforePass && Pass == Row.Pass)
        IsIllFormed |=
            detect(Row, M, H) && Row.Effect == api::DefectEffect::Invalid;
      else if (Pass == "dxil-embed" && !IsIllFormed &&
               (Row.InResult || Row.InModule))
        detect(Row, M, H);
  }

private:
  Host &H;
  /// What later passes make of such IR is no fault of theirs.
  bool IsIllFormed = false;
  StringSet<> FromTheStart;
  LiveSource Live;
};

class ExtendedHooks : public Hooks {
public:
  explicit ExtendedHooks(Host &H) : H(H) {}

  void beforeBackendPass(StringRef Pass, Module &M) override {
    for (const KnownDefect &Row : allDefects())
      if (Row.BeforePass && Row.Effect == api::DefectEffect::Wrong &&
          (Pass == Row.Repair || Pass == Row.Pass) &&
          Done.insert(Row.Id).second)
        detect(Row, M, H);
  }

private:
  Host &H;
  StringSet<> Done;
};

} // namespace

std::unique_ptr<Hooks> watchStockRun(Host &H) {
  return std::make_unique<StockHooks>(H);
}

std::unique_ptr<Hooks> watchExtendedRun(Host &H) {
  return std::make_unique<ExtendedHooks>(H);
}

static Expected<std::vector<api::Defect>> knownDefects(const api::Empty &,
                                                       Host &) {
  std::vector<api::Defect> All;
  for (const KnownDefect &Row : allDefects())
    All.push_back(describe(Row, "…"));
  return All;
}

static const RegisterCommand<api::KnownDefectsCommand, knownDefects>
    Registration;

} // namespace dxstep::defects
