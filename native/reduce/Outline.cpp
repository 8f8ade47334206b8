// Finds the declarations and statements of HLSL in its raw tokens.

#include "reduce/Outline.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

using namespace llvm;
using namespace dxstep::reduce;
namespace tok = clang::tok;

void Outline::lex(const std::string &Source) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.LineComment = true;
  const char *Start = Source.c_str();
  clang::Lexer Lexer(clang::SourceLocation::getFromRawEncoding(1), Language,
                     Start, Start, Start + Source.size());
  Lexer.SetCommentRetentionState(true);

  std::vector<unsigned> Open;
  bool InDirective = false;
  for (clang::Token Raw; Lexer.LexFromRawLexer(Raw), Raw.isNot(tok::eof);) {
    StringRef Text(Lexer.getBufferLocation() - Raw.getLength(),
                   Raw.getLength());
    if (Raw.isAtStartOfLine())
      InDirective = Raw.is(tok::hash);
    if (Raw.is(tok::comment)) {
      Comments.push_back(Text);
      continue;
    }
    auto Index = unsigned(Tokens.size());
    Tokens.push_back({Raw.getKind(), Text, Index + 1, InDirective,
                      InDirective && Raw.isAtStartOfLine()});
    if (InDirective)
      continue;
    if (Raw.isOneOf(tok::l_paren, tok::l_square, tok::l_brace)) {
      Open.push_back(Index);
    } else if (Raw.isOneOf(tok::r_paren, tok::r_square, tok::r_brace) &&
               !Open.empty()) {
      Tokens[Open.back()].Next = Index + 1;
      Open.pop_back();
    }
  }
  End.Next = Tokens.size();
}

StringRef Outline::text(unsigned Begin, unsigned Stop) const {
  const char *First = Tokens[Begin].Text.begin();
  return {First, size_t(Tokens[Stop - 1].Text.end() - First)};
}

bool Outline::isControl(unsigned I) const {
  static constexpr StringLiteral Keywords[] = {
      "if",   "else",    "for",    "while", "do",       "switch",
      "case", "default", "return", "break", "continue", "discard"};
  return is_contained(Keywords, (*this)[I].Text);
}

unsigned Outline::findEnd(const Item &It, unsigned Limit) const {
  unsigned I = It.Begin;
  if (Tokens[I].InDirective) {
    for (++I; (*this)[I].InDirective && !Tokens[I].StartsDirective;)
      ++I;
    return I;
  }

  StringRef Head = (*this)[It.Head].Text;
  bool NeedsSemicolon = Head == "struct" || Head == "class" ||
                        Head == "typedef" || Head == "enum" || Head == "do";
  while (I < Limit) {
    const Token &T = Tokens[I];
    I = T.Next;
    if (T.InDirective)
      continue;
    NeedsSemicolon |= T.Kind == tok::equal && !isControl(It.Head);
    bool Closes =
        T.Kind == tok::semi || (T.Kind == tok::l_brace && !NeedsSemicolon &&
                                (*this)[I].Kind != tok::semi);
    if (Closes && (*this)[I].Text != "else")
      break;
  }
  return std::min(I, Limit);
}

std::optional<unsigned> Outline::findName(const Item &It) const {
  if (Tokens[It.Begin].InDirective)
    return It.End - It.Begin > 2 && Tokens[It.Begin + 1].Text == "define"
               ? std::optional(It.Begin + 2)
               : std::nullopt;
  if (isControl(It.Head))
    return std::nullopt;

  // A type and a name are two or more words, outside template arguments.
  std::optional<unsigned> Name;
  unsigned Words = 0;
  unsigned I = It.Head;
  for (int Angles = 0; I < It.End; I = Tokens[I].Next) {
    tok::TokenKind Kind = Tokens[I].Kind;
    if (Kind == tok::less)
      ++Angles;
    else if (Angles > 0)
      Angles -= Kind == tok::greater ? 1 : Kind == tok::greatergreater ? 2 : 0;
    else if (Kind == tok::coloncolon && Words > 0)
      --Words;
    else if (Kind != tok::raw_identifier)
      break;
    else if (++Words > 1)
      Name = I;
  }
  for (; I < It.End; I = Tokens[I].Next)
    if (Tokens[I].Kind == tok::comma)
      return std::nullopt;
  return Name;
}

Outline::Outline(const std::string &Source) {
  lex(Source);
  std::vector<std::pair<unsigned, unsigned>> Scopes{{0, Tokens.size()}};
  while (!Scopes.empty()) {
    auto [Begin, Limit] = Scopes.back();
    Scopes.pop_back();
    for (unsigned I = Begin; I < Limit; I = Items.back().End) {
      Item It{.Begin = I, .Head = I, .TopLevel = Begin == 0};
      while (It.Head < Limit && Tokens[It.Head].Kind == tok::l_square)
        It.Head = Tokens[It.Head].Next;
      It.End = findEnd(It, Limit);
      It.Name = findName(It);
      Items.push_back(It);
      for (unsigned J = I; J < It.End; J = Tokens[J].Next)
        if (Tokens[J].Kind == tok::l_brace && Tokens[J].Next > J + 2 &&
            (*this)[J - 1].Kind != tok::equal)
          Scopes.emplace_back(J + 1, Tokens[J].Next - 1);
    }
  }
  sort(Items, [](const Item &A, const Item &B) { return A.Begin < B.Begin; });
}
