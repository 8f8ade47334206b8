// The declarations and statements of HLSL, told by brackets and semicolons.
// Clang's parser is not asked, since it may be what crashes, and since the
// source must be cut as it is written, before the preprocessor.

#ifndef DXSTEP_REDUCE_OUTLINE_H
#define DXSTEP_REDUCE_OUTLINE_H

#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace dxstep::reduce {

struct Token {
  clang::tok::TokenKind Kind = clang::tok::eof;
  llvm::StringRef Text;
  /// The token after this one, or after the brackets that it opens.
  unsigned Next = 0;
  bool InDirective = false;
  bool StartsDirective = false;
};

/// A declaration, statement or directive: the tokens from Begin up to End.
struct Item {
  unsigned Begin = 0;
  unsigned End = 0;
  /// The first token that is no attribute.
  unsigned Head = 0;
  bool TopLevel = false;
  /// The token of the one name that it declares.
  std::optional<unsigned> Name;
};

class Outline {
public:
  /// \p Source must outlive this.
  explicit Outline(const std::string &Source);

  /// An index outside the file reads as its end.
  const Token &operator[](unsigned I) const {
    return I < Tokens.size() ? Tokens[I] : End;
  }
  /// The source from token \p Begin up to token \p Stop.
  llvm::StringRef text(unsigned Begin, unsigned Stop) const;
  /// Whether the token is a keyword that starts a statement.
  bool isControl(unsigned I) const;

  std::vector<Token> Tokens;
  std::vector<llvm::StringRef> Comments;
  /// In the order of the source: each comes before those inside it.
  std::vector<Item> Items;

private:
  void lex(const std::string &Source);
  unsigned findEnd(const Item &It, unsigned Limit) const;
  std::optional<unsigned> findName(const Item &It) const;

  Token End;
};

} // namespace dxstep::reduce

#endif
