// Edits the user's tokens between the preprocessor and the parser. Macros are
// already expanded, and every token keeps its place in the source, so Clang's
// messages still point at the right line and column.

#ifndef DXSTEP_EXTENSIONS_LANGUAGE_TOKENS_H
#define DXSTEP_EXTENSIONS_LANGUAGE_TOKENS_H

#include "support/Hooks.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/Twine.h"
#include <functional>
#include <map>
#include <optional>

namespace dxstep {

/// The tokens of the user's files. Any index outside them, such as the one
/// before the first, reads as the end of the file. Reading never sees an edit.
class Tokens {
public:
  Tokens(SourcePart &Part, llvm::ArrayRef<clang::Token> List,
         const clang::Token &End);

  clang::Preprocessor &preprocessor() const { return PP; }
  size_t size() const { return List.size(); }
  const clang::Token &operator[](size_t I) const {
    return I < size() ? List[I] : End;
  }

  /// The spelling of an identifier or keyword; empty for other tokens.
  llvm::StringRef word(size_t I) const;
  bool isWord(size_t I) const { return !word(I).empty(); }

  /// Whether the word at \p I stands where a modifier would: before a type and
  /// a name. Words such as `sample` are ordinary names anywhere else.
  bool isModifier(size_t I) const;

  /// Whether \p I opens an attribute, such as `[unroll(4)]`.
  bool isAttribute(size_t I) const;
  /// The first token from \p I on that is not part of an attribute.
  size_t skipAttributes(size_t I) const;

  /// The bracket that closes the one at \p I; size() if there is none.
  size_t closing(size_t I) const { return I < size() ? Closing[I] : size(); }
  /// The innermost bracket that is open at \p I; size() if there is none.
  size_t enclosing(size_t I) const {
    return I < size() ? Enclosing[I] : size();
  }
  /// The token after \p I, or after the brackets that \p I opens.
  size_t next(size_t I) const;

  /// New text is lexed but not preprocessed.
  void insertBefore(size_t I, const llvm::Twine &Text);
  void replace(size_t I, const llvm::Twine &Text);
  void erase(size_t First, size_t Last);
  /// Moves the tokens from \p First to \p Last in front of \p To.
  void move(size_t First, size_t Last, size_t To);

  /// Says that these tokens cannot be rewritten apart from the source's others.
  void needWhole() { Part.NeedsWhole = true; }

  /// Tells the user of an edit, at its first place.
  void note(size_t I, const llvm::Twine &Text);

  std::vector<clang::Token> edited() const;
  std::vector<std::string> takeNotes() { return std::move(Notes); }

private:
  SourcePart &Part;
  clang::Preprocessor &PP;
  llvm::ArrayRef<clang::Token> List;
  clang::Token End;
  std::vector<size_t> Closing, Enclosing;
  std::vector<bool> Erased;
  std::map<size_t, std::vector<clang::Token>> Inserted, Replacements;
  std::vector<std::string> Notes;
};

/// The tokens of \p Text, which messages place at \p Where.
std::vector<clang::Token> lexText(clang::Preprocessor &PP,
                                  const llvm::Twine &Text,
                                  clang::SourceLocation Where);

/// Makes \p List the next tokens that the parser reads.
void enterTokens(clang::Preprocessor &PP, llvm::ArrayRef<clang::Token> List);

using TokenRewrite = std::function<void(Tokens &)>;

/// Applies each rewrite to the result of the one before, and returns their
/// notes. It can be called more than once before parsing starts.
std::vector<std::string> applyRewrites(SourcePart &Part,
                                       llvm::ArrayRef<TokenRewrite> Rewrites);

} // namespace dxstep

#endif
