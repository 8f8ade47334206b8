// Two kinds of expression that DXC accepts and Clang refuses.
//
// With f(float3, float3) and f(float, float), Clang finds f(v, 1) ambiguous, as
// each overload fits one argument better. DXC would rather spread a scalar than
// cut a vector. So the first gets a template that takes scalars as they are:
//
//   template <...> float3 f(A0 a0, A1 a1) { return f((float3)a0, (float3)a1); }
//
// Clang has no bitwise operators for matrices, but a struct can have them:
//
//   m << 2    bitwise(m) << 2

#include "extensions/language/Dialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace llvm;

namespace dxstep {

std::vector<Definition> findDefinitions(const Tokens &Source) {
  std::vector<Definition> Found;
  size_t First = 0;
  std::optional<size_t> Name;
  for (size_t I = 0; I < Source.size(); I = Source.next(I)) {
    if (!Name && Source[I].is(tok::identifier) &&
        (Source.isWord(I - 1) || Source[I - 1].is(tok::greater)) &&
        Source[I + 1].is(tok::l_paren))
      Name = I;
    if (Name && Source[I].is(tok::l_brace))
      Found.push_back({First, *Name, Source.closing(I)});
    if (Source[I].isOneOf(tok::l_brace, tok::semi)) {
      First = Source.next(I);
      Name.reset();
    }
  }
  return Found;
}

using TypeList = SmallVector<StringRef, 4>;

/// Empty unless each parameter is an input with a type of one word.
static TypeList parameterTypes(const Tokens &Source, const Definition &D) {
  TypeList Types;
  for (size_t I = D.Name + 2;; I += 3) {
    while (Source[I].isOneOf(tok::kw_const, tok::kw_in))
      ++I;
    if (!Source.isWord(I) || !Source.isWord(I + 1) ||
        !Source[I + 2].isOneOf(tok::comma, tok::r_paren))
      return {};
    Types.push_back(Source.word(I));
    if (Source[I + 2].is(tok::r_paren))
      return Types;
  }
}

static bool isVectorName(StringRef Type) {
  StringRef Element = Type.drop_back();
  return Type.back() >= '2' && Type.back() <= '4' &&
         is_contained({"float", "half", "double", "int", "uint", "bool"},
                      Element);
}

/// The template applies where an argument is a vector that only \p Own takes.
static std::string writeForwarder(StringRef Result, StringRef Name,
                                  const TypeList &Own, ArrayRef<TypeList> All) {
  SmallVector<std::string> Classes, Parameters, Casts, Fits, Decides;
  for (const auto &[I, Type] : enumerate(Own)) {
    Classes.push_back(formatv("class __A{0}", I));
    Parameters.push_back(formatv("__A{0} a{0}", I));
    Casts.push_back(formatv("({1})a{0}", I, Type));
    Fits.push_back(formatv(
        "(__is_same(__A{0}, {1}) || __is_arithmetic(__A{0}))", I, Type));
    if (!isVectorName(Type))
      continue;
    size_t Place = I;
    if (count_if(All, [&](const TypeList &Other) {
          return Other[Place] == Own[Place];
        }) > 1)
      return "";
    Decides.push_back(formatv("__is_same(__A{0}, {1})", I, Type));
  }
  if (Decides.empty())
    return "";
  return formatv(
      "template <{0}> ::hlsl::__detail::enable_if_t<{1} && ({2}), {3}> "
      "{4}({5}) {{ return {4}({6}); }",
      join(Classes, ","), join(Fits, "&&"), join(Decides, "||"), Result, Name,
      join(Parameters, ","), join(Casts, ","));
}

static void forwardOverloads(Tokens &Source) {
  std::vector<Definition> Definitions = findDefinitions(Source);
  std::map<std::pair<StringRef, size_t>, std::vector<TypeList>> Overloads;
  for (const Definition &D : Definitions) {
    TypeList Types = parameterTypes(Source, D);
    Overloads[{Source.word(D.Name), Types.size()}].push_back(Types);
  }
  for (const Definition &D : Definitions) {
    TypeList Types = parameterTypes(Source, D);
    StringRef Name = Source.word(D.Name);
    ArrayRef<TypeList> Rivals = Overloads[{Name, Types.size()}];
    if (Types.size() < 2 || Rivals.size() < 2 || !Source.isWord(D.Name - 1) ||
        Source[D.First].is(tok::kw_template))
      continue;
    std::string Text =
        writeForwarder(Source.word(D.Name - 1), Name, Types, Rivals);
    if (Text.empty())
      continue;
    Source.insertBefore(D.Last + 1, Text);
    Source.note(D.Name,
                "a vector argument decides between the overloads of " + Name);
  }
}

static bool isMatrixName(StringRef Type) {
  auto [Vector, Columns] = Type.rsplit('x');
  return Columns.size() == 1 && isDigit(Columns[0]) && !Vector.empty() &&
         isVectorName(Vector);
}

/// Clang makes broken IR of `m[0].a = x`, and sound IR of `m[0][3] = x`.
static void indexComponent(Tokens &Source, size_t Matrix) {
  size_t Period = Source.next(Matrix + 1);
  StringRef Letter = Source.word(Period + 1);
  size_t Index = StringRef("xyzwrgba").find(Letter);
  if (Source[Matrix + 1].isNot(tok::l_square) ||
      Source[Period].isNot(tok::period) || Letter.size() != 1 ||
      Index == StringRef::npos)
    return;
  Source.erase(Period, Period);
  Source.replace(Period + 1, "[" + Twine(Index % 4) + "]");
  Source.note(Matrix, "one component of a matrix's row is a subscript");
}

/// Both rewrites keep the meaning of vectors, so scopes are not tracked.
static void rewriteMatrices(Tokens &Source) {
  StringSet<> Matrices;
  for (size_t I = 0; I < Source.size(); ++I) {
    if (isMatrixName(Source.word(I)) && Source.isWord(I + 1))
      Matrices.insert(Source.word(I + 1));
    if (Matrices.contains(Source.word(I)))
      indexComponent(Source, I);
    if (Source[I + 1].isOneOf(tok::lessless, tok::greatergreater, tok::amp,
                              tok::pipe, tok::caret) &&
        !Source[I - 1].isOneOf(tok::period, tok::coloncolon, tok::plusplus,
                               tok::minusminus) &&
        Matrices.contains(Source.word(I))) {
      Source.insertBefore(I, "::hlsl::__dxstep::bitwise(");
      Source.insertBefore(I + 1, ")");
      Source.note(I, "a bitwise operator on a matrix works row by row");
    }
  }
}

void addConversions(Tokens &Source) {
  forwardOverloads(Source);
  rewriteMatrices(Source);
}

} // namespace dxstep
