// Nothing is called through an interface in DXIL, so it only has to parse:
//
//   interface Shape { float area(); };    struct Shape { float area(); };
//   class Disc : Solid, Shape { ... };    class Disc : Solid { ... };

#include "extensions/language/Dialect.h"

using namespace clang;

namespace dxstep {

void removeInterfaces(Tokens &Source) {
  llvm::StringSet<> Interfaces;
  for (size_t I = 0; I < Source.size(); ++I) {
    if (Source.word(I) == "interface" && Source.isWord(I + 1) &&
        Source[I + 2].is(tok::l_brace)) {
      Source.needWhole();
      Interfaces.insert(Source.word(I + 1));
      Source.replace(I, "struct");
      Source.note(I, "an interface is a struct, and no base of a class");
    }
    if (!Source[I].isOneOf(tok::kw_class, tok::kw_struct) ||
        Source[I + 2].isNot(tok::colon))
      continue;
    bool HasBase = false;
    for (size_t Mark = I + 2; Source[Mark].isOneOf(tok::colon, tok::comma);) {
      size_t End = Mark + 1;
      while (End < Source.size() &&
             !Source[End].isOneOf(tok::comma, tok::l_brace, tok::semi))
        ++End;
      if (Interfaces.contains(Source.word(End - 1)))
        Source.erase(Mark, End - 1);
      else if (!std::exchange(HasBase, true) && Source[Mark].is(tok::comma))
        Source.replace(Mark, ":");
      Mark = End;
    }
  }
}

} // namespace dxstep
