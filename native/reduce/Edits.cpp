// Finds the edits that could make HLSL smaller. They need not all be valid: the
// compiler has the last word.

#include "reduce/Edits.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace dxstep;
using namespace dxstep::reduce;
namespace tok = clang::tok;

/// Whether an item matters even if its name is never used again.
static bool isRoot(const Outline &O, const Item &It, StringRef Entry) {
  StringRef Head = O[It.Head].Text;
  // Attributes such as [numthreads] mark an entry point.
  if (O[*It.Name].Text == Entry || Head == "export" ||
      (It.Head != It.Begin && O[*It.Name + 1].Kind == tok::l_paren))
    return true;
  // These declare what they hold, if anything.
  unsigned Close = It.End - (O[It.End - 1].Kind == tok::semi ? 2 : 1);
  return is_contained<StringRef>({"cbuffer", "tbuffer", "namespace", "enum"},
                                 Head) &&
         O[Close - 1].Kind != tok::l_brace;
}

Edits reduce::findUnused(const Outline &O, StringRef Entry) {
  BitVector Declares(O.Tokens.size());
  for (const Item &It : O.Items)
    if (It.Name)
      Declares.set(*It.Name);
  StringMap<int> Uses;
  for (auto [Index, T] : enumerate(O.Tokens))
    Uses[T.Text] += !Declares[Index];

  // A use comes after its declaration, so one walk from the end finds chains.
  Edits Found;
  BitVector Dead(O.Tokens.size());
  for (const Item &It : reverse(O.Items)) {
    if (!It.Name || Uses[O[*It.Name].Text] > 0 || isRoot(O, It, Entry))
      continue;
    for (unsigned I = It.Begin; I < It.End; ++I)
      Uses[O[I].Text] -= !Declares[I] && !Dead[I];
    Dead.set(It.Begin, It.End);
    Found.push_back({O.text(It.Begin, It.End)});
  }
  std::reverse(Found.begin(), Found.end());
  return Found;
}

Edits reduce::findComments(const Outline &O, StringRef) {
  Edits Found;
  for (StringRef Comment : O.Comments)
    Found.push_back({Comment});
  return Found;
}

Edits reduce::findDeclarations(const Outline &O, StringRef) {
  Edits Found;
  std::vector<unsigned> Conditions;
  for (const Item &It : O.Items) {
    StringRef Directive = O[It.Begin].InDirective ? O[It.Begin + 1].Text : "";
    if (Directive.starts_with("if")) {
      Conditions.push_back(It.Begin);
    } else if (Directive == "endif" && !Conditions.empty()) {
      Found.push_back({O.text(Conditions.back(), It.End)});
      Conditions.pop_back();
    } else if ((It.TopLevel || It.Name) && !Directive.starts_with("el")) {
      Found.push_back({O.text(It.Begin, It.End)});
    }
  }
  return Found;
}

Edits reduce::findStatements(const Outline &O, StringRef) {
  Edits Found;
  for (const Item &It : O.Items) {
    if (It.TopLevel || O[It.Begin].InDirective)
      continue;
    bool Returns = O[It.Head].Text == "return" && It.End - It.Head > 2;
    if (!It.Name && !Returns) {
      Found.push_back({O.text(It.Begin, It.End)});
      continue;
    }
    unsigned Value = Returns ? It.Head + 1 : *It.Name + 2;
    if ((Returns || O[Value - 1].Kind == tok::equal) && Value + 1 < It.End &&
        O[Value].Kind != tok::l_brace && O.text(Value, It.End - 1) != "0")
      Found.push_back({O.text(Value, It.End - 1), "0"});
  }
  return Found;
}

/// The branches of each #if, as replacements for all of it.
static void findBranches(const Outline &O, Edits &Found) {
  std::vector<std::vector<const Item *>> Open;
  for (const Item &It : O.Items) {
    StringRef Directive = O[It.Begin].InDirective ? O[It.Begin + 1].Text : "";
    if (Directive.starts_with("if"))
      Open.emplace_back();
    else if (Open.empty() ||
             !(Directive.starts_with("el") || Directive == "endif"))
      continue;
    std::vector<const Item *> &Group = Open.back();
    Group.push_back(&It);
    if (Directive != "endif")
      continue;
    for (auto [From, To] : zip(Group, drop_begin(Group)))
      if (From->End < To->Begin)
        Found.push_back({O.text(Group.front()->Begin, It.End),
                         O.text(From->End, To->Begin)});
    Open.pop_back();
  }
}

Edits reduce::findBlocks(const Outline &O, StringRef) {
  Edits Found;
  findBranches(O, Found);
  for (const Item &It : O.Items) {
    if (!O.isControl(It.Head) && O[It.Head].Kind != tok::l_brace)
      continue;
    StringRef Whole = O.text(It.Begin, It.End);
    for (unsigned I = It.Head; I < It.End; I = O[I].Next) {
      unsigned Next = O[I].Next;
      if (O[I].Text == "else")
        Found.push_back({O.text(I, It.End)});
      else if (O[I].Kind == tok::l_brace && Next > I + 2)
        Found.push_back({Whole, O.text(I + 1, Next - 1)});
      else if (I == It.Head + 1 && O[I].Kind == tok::l_paren &&
               Next + 1 < It.End && O[Next].Kind != tok::l_brace)
        Found.push_back({O.text(It.Begin, Next)});
    }
  }
  return Found;
}

/// Those whose operands have the type of their result.
static bool isOperator(const Token &T) {
  return is_contained({tok::plus, tok::minus, tok::star, tok::slash,
                       tok::percent, tok::amp, tok::pipe, tok::caret,
                       tok::ampamp, tok::pipepipe, tok::lessless},
                      T.Kind);
}

static bool isAssignment(const Token &T) {
  return is_contained({tok::equal, tok::plusequal, tok::minusequal,
                       tok::starequal, tok::slashequal, tok::ampequal,
                       tok::pipeequal, tok::caretequal},
                      T.Kind) ||
         T.Text == "return";
}

/// The end of the operand that starts at \p I, with its calls, indices and
/// members; \p I if none starts there.
static unsigned skipOperand(const Outline &O, unsigned I) {
  const Token &Before = O[I - 1];
  bool MayStart =
      isOperator(Before) || isAssignment(Before) ||
      is_contained({tok::l_paren, tok::l_square, tok::comma, tok::question},
                   Before.Kind);
  if (!MayStart || O[I].InDirective ||
      !is_contained({tok::raw_identifier, tok::numeric_constant, tok::l_paren},
                    O[I].Kind))
    return I;
  unsigned End = O[I].Next;
  while (O[End].Kind == tok::l_paren || O[End].Kind == tok::l_square ||
         (O[End].Kind == tok::period && O[End + 1].Kind == tok::raw_identifier))
    End = O[End].Kind == tok::period ? End + 2 : O[End].Next;
  // Before a name, it is a type.
  return O[End].Kind == tok::raw_identifier ? I : End;
}

Edits reduce::findOperands(const Outline &O, StringRef) {
  auto Between = [](const Token &First, const Token &Last, bool AtEnds) {
    const char *Begin = AtEnds ? First.Text.end() : First.Text.begin();
    const char *End = AtEnds ? Last.Text.end() : Last.Text.begin();
    return StringRef(Begin, End - Begin);
  };
  Edits Found;
  for (unsigned I = 2; I < O.Tokens.size(); ++I) {
    unsigned End = skipOperand(O, I);
    if (End == I)
      continue;
    if (isOperator(O[I - 1]))
      Found.push_back({Between(O[I - 2], O[End - 1], /*AtEnds=*/true)});
    else if (isOperator(O[End]) && End + 1 < O.Tokens.size())
      Found.push_back({Between(O[I], O[End + 1], /*AtEnds=*/false)});
  }
  return Found;
}

Edits reduce::findValues(const Outline &O, StringRef) {
  Edits Found;
  for (const Item &It : O.Items) {
    if (O[It.Begin].InDirective || O[It.End - 1].Kind != tok::semi)
      continue;
    for (unsigned I = It.Head; I + 3 < It.End; I = O[I].Next)
      if (isAssignment(O[I]) && skipOperand(O, I + 1) != It.End - 1) {
        Found.push_back({O.text(I + 1, It.End - 1), "0"});
        break;
      }
  }
  BitVector NoValue(O.Tokens.size());
  for (const Item &It : O.Items)
    NoValue.set(It.Begin, It.Head);
  for (unsigned I = 2; I < O.Tokens.size(); ++I) {
    if (O[I - 1].Text == "register" || O[I - 1].Text == "packoffset")
      NoValue.set(I, O[I].Next);
    unsigned End = skipOperand(O, I);
    if (End > I && O[I].Kind != tok::numeric_constant && !NoValue[I])
      Found.push_back({O.text(I, End), "0"});
  }
  stable_sort(Found, [](const SourceEdit &A, const SourceEdit &B) {
    return A.Old.begin() < B.Old.begin();
  });
  return Found;
}
