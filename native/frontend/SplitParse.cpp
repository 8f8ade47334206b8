#include "frontend/SplitParse.h"
#include "clang/Basic/Stack.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"

using namespace clang;
using namespace dxstep;

class SplitParse::Action : public ASTFrontendAction {
public:
  Action(SplitParse &Owner, CreateConsumers Create)
      : Owner(Owner), Create(std::move(Create)) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    auto Consumers = Owner.Extra.createConsumers(Compiler);
    Create(Compiler, Consumers);
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void ExecuteAction() override { Owner.execute(); }

  SplitParse &Owner;
  CreateConsumers Create;
};

SplitParse::SplitParse(CompilerInstance &Compiler, Hooks &Extra,
                       CreateConsumers Create)
    : Compiler(Compiler), Extra(Extra),
      Wrapper(std::make_unique<Action>(*this, std::move(Create))) {}

/// The headers are included ahead of the main file, so that is made empty.
void SplitParse::startParser() {
  SourceManager &Sources = Compiler.getSourceManager();
  const FileID Given = Sources.getMainFileID();
  Sources.setMainFileID(
      Sources.createFileID(llvm::MemoryBuffer::getMemBuffer("", "<empty>")));
  Sema &Actions = Compiler.getSema();
  Parser = std::make_unique<clang::Parser>(Actions.PP, Actions,
                                           /*SkipFunctionBodies=*/false);
  Actions.PP.EnterMainSourceFile();
  // Clang looks for an include in the working directory only if the main file
  // is a real one, which the header search must then know.
  Sources.setMainFileID(Given);
  if (OptionalFileEntryRef File = Sources.getFileEntryRefForID(Given))
    Actions.PP.markIncluded(*File);
  if (ExternalASTSource *External = Actions.Context.getExternalSource())
    External->StartTranslationUnit(&Actions.Consumer);
  Parser->Initialize();
  Actions.PushExpressionEvaluationContext(
      Sema::ExpressionEvaluationContext::PotentiallyEvaluated);
  Actions.ActOnStartOfTranslationUnit();
}

/// False once the translation unit has ended.
bool SplitParse::parseDeclaration() {
  clang::Parser::DeclGroupPtrTy Group;
  auto Imports = Sema::ModuleImportState::NotACXX20Module;
  if (Parser->ParseTopLevelDecl(Group, Imports))
    return false;
  if (Group)
    Compiler.getASTConsumer().HandleTopLevelDecl(Group.get());
  return true;
}

bool SplitParse::isFaultless() const {
  return Parser && !Compiler.getDiagnostics().hasErrorOccurred();
}

void SplitParse::execute() {
  startParser();
  while (Parser->getCurToken().isNot(tok::eof))
    parseDeclaration();
  if (GoesOn && isFaultless())
    readSource(Compiler.getFrontendOpts().Inputs.front());
}

void SplitParse::readAll() {
  GoesOn = true;
  readHeaders();
}

bool SplitParse::readHeaders() {
  noteBottomOfStack();
  Begun = Compiler.createTarget() &&
          Wrapper.BeginSourceFile(Compiler,
                                  Compiler.getFrontendOpts().Inputs.front());
  // A root signature is compiled here and now, without a parser of ours.
  if (Begun)
    llvm::cantFail(Wrapper.Execute());
  return isFaultless();
}

bool SplitParse::enter(const FrontendInputFile &File) {
  if (!Compiler.InitializeSourceManager(File))
    return false;
  Preprocessor &PP = Compiler.getPreprocessor();
  const FileID Main = PP.getSourceManager().getMainFileID();
  PP.markIncluded(*PP.getSourceManager().getFileEntryRefForID(Main));
  if (PP.EnterSourceFile(Main, /*Dir=*/nullptr, SourceLocation()))
    return false;
  MainLexer = static_cast<Lexer *>(PP.getCurrentLexer());
  Part.emplace(SourcePart{PP, {}});
  return true;
}

/// A header that includes the main file would have seen only its start.
static bool isMainIncluded(const SourceManager &Sources) {
  const FileEntryRef Main =
      *Sources.getFileEntryRefForID(Sources.getMainFileID());
  return llvm::count_if(
             llvm::seq(Sources.local_sloc_entry_size()), [&](unsigned I) {
               const SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
               return Entry.isFile() &&
                      Entry.getFile().getContentCache().OrigEntry == Main;
             }) > 1;
}

bool SplitParse::readIncludes(const FrontendInputFile &File, unsigned End) {
  if (!enter(File))
    return false;
  const SourceManager &Sources = Compiler.getSourceManager();
  Part->End = Sources.getComposedLoc(Sources.getMainFileID(), End);
  Extra.rewriteTokens(*Part);
  if (Part->NeedsWhole)
    return false;
  Parser->ConsumeToken();
  const Token &Next = Parser->getCurToken();
  while (Next.isNot(tok::eof) && Next.getLocation() != Part->End)
    parseDeclaration();
  // The parser may have looked further, and so come to the end of the file.
  return Next.isNot(tok::eof) && Part->PP.getCurrentFileLexer() == MainLexer &&
         MainLexer->conditional_begin() == MainLexer->conditional_end() &&
         !isMainIncluded(Sources);
}

void SplitParse::readRest(StringRef Text) {
  SourceManager &Sources = Compiler.getSourceManager();
  const auto [Main, End] =
      Sources.getDecomposedLoc(std::exchange(Part->End, {}));
  const FileEntryRef File = *Sources.getFileEntryRefForID(Main);
  Sources.overrideFileContents(
      File, llvm::MemoryBuffer::getMemBufferCopy(Text, File.getName()));
  Sources.getSLocEntry(Main).getFile().getContentCache().SourceLineCache = {};
  // The preprocessor holds on to this very lexer, which has no other way to
  // take a new text.
  std::destroy_at(MainLexer);
  std::construct_at(MainLexer, Main, Sources.getBufferOrFake(Main), Part->PP);
  MainLexer->seek(End, /*IsAtStartOfLine=*/true);
  finish();
}

void SplitParse::readSource(const FrontendInputFile &File) {
  if (enter(File))
    finish();
}

void SplitParse::finish() {
  Sema &Actions = Compiler.getSema();
  Extra.rewriteTokens(*Part);
  // The parser still holds the end of the headers.
  Parser->ConsumeToken();
  while (parseDeclaration()) {
  }
  Actions.PopExpressionEvaluationContext();
  for (Decl *D : Actions.WeakTopLevelDecls())
    Actions.Consumer.HandleTopLevelDecl(DeclGroupRef(D));
  Actions.Consumer.HandleTranslationUnit(Actions.Context);
}

void SplitParse::end() {
  Parser.reset();
  if (std::exchange(Begun, false))
    static_cast<FrontendAction &>(Wrapper).EndSourceFile();
}
