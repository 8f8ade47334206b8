// Reads all that the preprocessor has to give, edits it, and hands it back as
// a stream of tokens for the parser.

#include "extensions/language/Tokens.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace llvm;

namespace dxstep {

static bool opens(const Token &T) {
  return T.isOneOf(tok::l_paren, tok::l_square, tok::l_brace);
}

Tokens::Tokens(SourcePart &Part, ArrayRef<Token> List, const Token &End)
    : Part(Part), PP(Part.PP), List(List), End(End), Closing(size(), size()),
      Enclosing(size(), size()), Erased(size()) {
  size_t Open = size();
  for (size_t I = 0; I < size(); ++I) {
    Enclosing[I] = Open;
    if (opens(List[I])) {
      Open = I;
    } else if (Open < size() &&
               List[I].isOneOf(tok::r_paren, tok::r_square, tok::r_brace)) {
      Closing[Open] = I;
      Open = Enclosing[Open];
    }
  }
}

StringRef Tokens::word(size_t I) const {
  const Token &T = (*this)[I];
  const IdentifierInfo *Name =
      T.isAnnotation() ? nullptr : T.getIdentifierInfo();
  return Name ? Name->getName() : "";
}

bool Tokens::isModifier(size_t I) const {
  return isWord(I + 1) &&
         (isWord(I + 2) || (*this)[I + 2].isOneOf(tok::less, tok::coloncolon));
}

size_t Tokens::skipAttributes(size_t I) const {
  while ((*this)[I].is(tok::l_square))
    I = next(I);
  return I;
}

// A word can follow a run of attributes, but not a run of subscripts.
bool Tokens::isAttribute(size_t I) const {
  return (*this)[I].is(tok::l_square) && isWord(I + 1) &&
         isWord(skipAttributes(I));
}

size_t Tokens::next(size_t I) const {
  return (opens((*this)[I]) ? closing(I) : I) + 1;
}

void Tokens::insertBefore(size_t I, const Twine &Text) {
  append_range(Inserted[std::min(I, size())],
               lexText(PP, Text, (*this)[I].getLocation()));
}

void Tokens::replace(size_t I, const Twine &Text) {
  Erased[I] = true;
  Replacements[I] = lexText(PP, Text, List[I].getLocation());
}

void Tokens::erase(size_t First, size_t Last) {
  for (size_t I = First; I <= Last && I < size(); ++I)
    Erased[I] = true;
}

void Tokens::move(size_t First, size_t Last, size_t To) {
  append_range(Inserted[To], List.slice(First, Last + 1 - First));
  erase(First, Last);
}

void Tokens::note(size_t I, const Twine &Text) {
  PresumedLoc Where =
      PP.getSourceManager().getPresumedLoc((*this)[I].getLocation());
  if (Where.isValid() && Part.Said.insert(Text.str()).second)
    Notes.push_back((sys::path::filename(Where.getFilename()) + ":" +
                     Twine(Where.getLine()) + ": " + Text + ".")
                        .str());
}

std::vector<Token> Tokens::edited() const {
  std::vector<Token> Result;
  for (size_t I = 0; I <= size(); ++I) {
    for (const auto *Edits : {&Inserted, &Replacements})
      if (auto Found = Edits->find(I); Found != Edits->end())
        append_range(Result, Found->second);
    if (I < size() && !Erased[I])
      Result.push_back(List[I]);
  }
  return Result;
}

std::vector<Token> lexText(Preprocessor &PP, const Twine &Text,
                           SourceLocation Where) {
  SourceManager &Sources = PP.getSourceManager();
  FileID File = Sources.createFileID(
      MemoryBuffer::getMemBufferCopy(Text.str(), "<dxstep>"), SrcMgr::C_System);
  Lexer Raw(File, Sources.getBufferOrFake(File), Sources, PP.getLangOpts());
  std::vector<Token> Result;
  Token T;
  for (Raw.LexFromRawLexer(T); T.isNot(tok::eof); Raw.LexFromRawLexer(T)) {
    if (T.is(tok::raw_identifier))
      PP.LookUpIdentifierInfo(T);
    // Clang reads the spelling of a literal through its location.
    T.setLocation(T.isLiteral()
                      ? Sources.createExpansionLoc(T.getLocation(), Where,
                                                   Where, T.getLength())
                      : Where);
    Result.push_back(T);
  }
  return Result;
}

void enterTokens(Preprocessor &PP, ArrayRef<Token> List) {
  PP.EnterTokenStream(List.copy(PP.getPreprocessorAllocator()),
                      /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
}

std::vector<std::string> applyRewrites(SourcePart &Part,
                                       ArrayRef<TokenRewrite> Rewrites) {
  Preprocessor &PP = Part.PP;
  std::vector<Token> All;
  Token End;
  auto EndsPart = [&] {
    return Part.End.isValid() && End.getLocation() == Part.End;
  };
  for (PP.Lex(End); End.isNot(tok::eof) && !EndsPart(); PP.Lex(End))
    All.push_back(End);
  Token Outside = End;
  Outside.setKind(tok::eof);
  // After a fatal error Clang reports nothing more, and instantiates nothing.
  // It takes note of one only at the next diagnostic.
  DiagnosticsEngine &Diags = PP.getDiagnostics();
  Diags.Report(Diags.getCustomDiagID(DiagnosticsEngine::Ignored, ""));
  if (Diags.hasFatalErrorOccurred())
    All.clear();

  std::vector<std::string> Notes;
  for (const TokenRewrite &Rewrite : Rewrites) {
    Tokens Source(Part, All, Outside);
    Rewrite(Source);
    append_range(Notes, Source.takeNotes());
    All = Source.edited();
  }

  // The parser may look past the end, and no lexer is left to repeat it.
  constexpr size_t Lookahead = 16;
  All.insert(All.end(), EndsPart() ? 1 : Lookahead, End);
  enterTokens(PP, All);
  return Notes;
}

} // namespace dxstep
