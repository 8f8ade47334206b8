// The command "preprocessed": the user's own code as Clang's parser gets it,
// line by line. "clang -E" would bury it under all of hlsl.h.

#include "api/PreprocessedCommand.h"
#include "driver/views/View.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/TokenConcatenation.h"

using namespace clang;
using namespace dxstep;

using LineList = std::vector<api::PreprocessedLine>;

namespace {
/// Keeps a pragma's line, as it may change what the code after it means.
class PragmaWatcher : public PPCallbacks {
public:
  explicit PragmaWatcher(std::function<void(SourceLocation)> Found)
      : Found(std::move(Found)) {}

  void PragmaDirective(SourceLocation Loc, PragmaIntroducerKind Kind) override {
    if (Kind == PIK_HashPragma)
      Found(Loc);
  }

private:
  std::function<void(SourceLocation)> Found;
};

/// An AST action, since the HLSL action around it sets up Sema.
class PreprocessAction : public ASTFrontendAction {
public:
  explicit PreprocessAction(LineList &Lines) : Lines(Lines) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<ASTConsumer>();
  }

  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    TokenConcatenation Spacing(PP);
    Token Current, Last, BeforeLast;
    Last.startToken();
    BeforeLast.startToken();
    PP.IgnorePragmas();
    PP.addPPCallbacks(std::make_unique<PragmaWatcher>(
        [this, &Sources = PP.getSourceManager()](SourceLocation Loc) {
          addPragma(Sources, Loc);
        }));
    PP.EnterMainSourceFile();
    for (PP.Lex(Current); Current.isNot(tok::eof); PP.Lex(Current)) {
      PresumedLoc Here =
          findUserPlace(PP.getSourceManager(), Current.getLocation());
      if (Here.isInvalid() || Current.isAnnotation())
        continue;
      if (Start.isInvalid() || Here.getFileID() != Start.getFileID() ||
          Here.getLine() != Start.getLine()) {
        endLine();
        Start = Here;
        Text.assign(Here.getColumn() - 1, ' ');
      } else if (Current.hasLeadingSpace() ||
                 Spacing.AvoidConcat(BeforeLast, Last, Current)) {
        Text += ' ';
      }
      Text += PP.getSpelling(Current);
      BeforeLast = std::exchange(Last, Current);
    }
    endLine();
  }

  void addPragma(const SourceManager &Sources, SourceLocation Loc) {
    auto [File, Offset] = Sources.getDecomposedLoc(Loc);
    StringRef Line =
        Sources.getBufferData(File).substr(Offset).split('\n').first.rtrim();
    PresumedLoc Here = findUserPlace(Sources, Loc);
    if (Here.isInvalid() || Line.contains("once") || Line.ends_with("\\"))
      return;
    endLine();
    Start = Here;
    Text = Line.split("/*").first.split("//").first.rtrim();
  }

  void endLine() {
    if (Start.isInvalid())
      return;
    api::Declared Place = describePlace(Start);
    Lines.push_back({{.File = *Place.File, .Line = *Place.Line}, Text});
  }

  LineList &Lines;
  PresumedLoc Start;
  std::string Text;
};
} // namespace

static llvm::Expected<LineList> preprocessed(const api::SourceRequest &Request,
                                             Host &H) {
  LineList Lines;
  if (llvm::Error E = runView(Request, H, [&](Frontend &Clang) {
        Clang.execute(std::make_unique<PreprocessAction>(Lines));
      }))
    return std::move(E);
  return Lines;
}

static const RegisterCommand<api::PreprocessedCommand, preprocessed>
    PreprocessedCommand;
