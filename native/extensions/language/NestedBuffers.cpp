// Clang refuses a buffer inside a buffer. Nesting means nothing to DXC:
//
//   cbuffer A { float a; tbuffer B { float b; } }
//   cbuffer A { float a; } tbuffer B { float b; }

#include "extensions/language/Dialect.h"

using namespace clang;

namespace dxstep {

static bool startsBuffer(const Token &T) {
  return T.isOneOf(tok::kw_cbuffer, tok::kw_tbuffer);
}

static bool isInBuffer(const Tokens &Source, size_t I) {
  size_t Open = Source.enclosing(I);
  if (Source[Open].isNot(tok::l_brace))
    return false;
  while (Open > 0 && !startsBuffer(Source[--Open]))
    if (Source[Open].isOneOf(tok::semi, tok::l_brace, tok::r_brace))
      return false;
  return startsBuffer(Source[Open]);
}

void unnestBuffers(Tokens &Source) {
  for (size_t I = 0; I < Source.size(); ++I) {
    if (!startsBuffer(Source[I]) || !isInBuffer(Source, I))
      continue;
    const size_t OuterEnd = Source.closing(Source.enclosing(I));
    size_t Open = I;
    while (Open < OuterEnd && Source[Open].isNot(tok::l_brace))
      ++Open;
    const size_t End = Source.closing(Open);
    if (OuterEnd == Source.size() || End >= OuterEnd)
      continue;
    Source.move(I, End, OuterEnd + 1);
    Source.note(I,
                Source.word(I + 1) + " is moved out of the buffer around it");
    I = End;
  }
}

} // namespace dxstep
