// Up to HLSL 2018, a variable that a `for` loop declares lives on after it, and
// may be declared again. The rest of the block moves into a scope with it:
//
//   for (int i = 0; i < n; ++i) f(i);    { int i = 0; { for (; i < n; ++i)
//   f(i); g(i);                                  g(i); } }

#include "extensions/language/Dialect.h"

using namespace clang;

namespace dxstep {

/// The first token after \p From that ends its block or its case.
static size_t endOfScope(const Tokens &Source, size_t From) {
  size_t End = Source.closing(Source.enclosing(From));
  while (From < End && !Source[From].isOneOf(tok::kw_case, tok::kw_default))
    From = Source.next(From);
  return From;
}

void widenLoopScopes(Tokens &Source) {
  for (size_t Start = 0; Start < Source.size(); ++Start) {
    // A loop that is the whole body of another statement has nothing after it.
    if (!Source[Start - 1].isOneOf(tok::semi, tok::l_brace, tok::r_brace,
                                   tok::colon))
      continue;
    size_t For = Source.skipAttributes(Start), First = For + 2;
    bool Declares = Source.isWord(First) && Source.isWord(First + 1);
    if (Source[For].isNot(tok::kw_for) || !Declares)
      continue;
    size_t Semicolon = First;
    while (Semicolon < Source.size() && Source[Semicolon].isNot(tok::semi))
      Semicolon = Source.next(Semicolon);
    if (Semicolon >= Source.closing(For + 1))
      continue;

    Source.insertBefore(Start, "{");
    Source.move(First, Semicolon - 1, Start);
    Source.insertBefore(Start, "; {");
    Source.insertBefore(endOfScope(Source, For), "} }");
    Source.note(For, "a loop's variable outlives the loop");
  }
}

} // namespace dxstep
