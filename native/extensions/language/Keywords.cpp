// Words and attributes that DXC knows and Clang does not:
//
//   uniform dword3 ids;  [Loop] [fastopt] while (...) discard;
//           uint3 ids;   [loop]           while (...) clip(-1.0f);

#include "extensions/language/Dialect.h"
#include "extensions/language/Precise.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace llvm;

namespace dxstep {

/// Whether \p Suffix is empty, or a size such as "3" or "4x4".
static bool isShape(StringRef Suffix) {
  auto [Rows, Columns] = Suffix.split('x');
  auto IsSize = [](StringRef S) {
    return is_contained({"1", "2", "3", "4"}, S);
  };
  return Suffix.empty() || IsSize(Suffix) || (IsSize(Rows) && IsSize(Columns));
}

/// What `unsigned` makes of \p Type; empty if it is not one of HLSL's integers.
static std::string unsignedOf(StringRef Type) {
  static constexpr std::pair<StringRef, StringRef> Names[] = {
      {"int", "uint"},          {"uint", "uint"},
      {"dword", "uint"},        {"int16_t", "uint16_t"},
      {"int32_t", "uint32_t"},  {"int64_t", "uint64_t"},
      {"min16int", "min16uint"}};
  for (auto [Signed, Unsigned] : Names)
    if (StringRef Size = Type;
        Type != "int" && Size.consume_front(Signed) && isShape(Size))
      return (Unsigned + Size).str();
  return "";
}

void rewriteKeywords(Tokens &Source) {
  for (size_t I = 0; I < Source.size(); ++I) {
    StringRef Word = Source.word(I);
    if (Word == "discard" && Source[I + 1].is(tok::semi)) {
      Source.replace(I, "::hlsl::clip(-1.0f)");
      Source.note(I, "discard is clip(-1)");
    } else if (Word == "precise" && Source.isModifier(I)) {
      Source.replace(I, "__attribute__((annotate(\"" + PreciseAnnotation +
                            "\")))");
      Source.note(I, "precise is an annotation");
    } else if (is_contained({"uniform", "shared", "volatile", "extern"},
                            Word) &&
               Source.isModifier(I)) {
      Source.erase(I, I);
      Source.note(I, Word + " is dropped");
    } else if (Word == "struct" && Source.word(I - 1) == "groupshared" &&
               Source[I + 1].is(tok::l_brace)) {
      Source.needWhole();
      Source.insertBefore(I + 1, "__Unnamed" + Twine(I));
      Source.note(I, "the struct of a groupshared variable gets a name");
    } else if (Word == "in" && Source.word(I - 1) != "out" &&
               Source.word(I + 1) != "out") {
      // It is the default, and crashes Clang on an entry point.
      Source.erase(I, I);
    } else if (const std::string Type =
                   Word == "unsigned" ? unsignedOf(Source.word(I + 1)) : "";
               !Type.empty()) {
      Source.erase(I, I);
      Source.replace(++I, Type);
    } else if (Word == "INF" && Source[I - 1].is(tok::hash) &&
               Source[I - 2].is(tok::numeric_constant)) {
      Source.erase(I - 2, I - 1);
      Source.replace(I, "__builtin_inff()");
    } else if (Word.consume_front("dword") && isShape(Word)) {
      Source.replace(I, "uint" + Word);
      Source.note(I, "dword is uint");
    }
  }
}

/// Clang's spelling of an attribute that it takes before \p Subject; empty for
/// a hint that it would refuse there; nothing for any other attribute.
static std::optional<StringRef> respell(StringRef Name, const Token &Subject) {
  bool IsLoop = Subject.isOneOf(tok::kw_for, tok::kw_while, tok::kw_do);
  bool IsBranch = Subject.isOneOf(tok::kw_if, tok::kw_switch);
  return StringSwitch<std::optional<StringRef>>(Name)
      .CaseLower("unroll", IsLoop ? "unroll" : "")
      .CaseLower("loop", IsLoop ? "loop" : "")
      .CaseLower("branch", IsBranch ? "branch" : "")
      .CaseLower("flatten", IsBranch ? "flatten" : "")
      .CasesLower({"fastopt", "allow_uav_condition", "forcecase", "call"}, "")
      .CaseLower("numthreads", "numthreads")
      .CaseLower("shader", "shader")
      .CaseLower("rootsignature", "RootSignature")
      .CaseLower("wavesize", "WaveSize")
      .Default(std::nullopt);
}

void rewriteAttributes(Tokens &Source) {
  for (size_t I = 0; I < Source.size(); ++I) {
    // Clang would make an external variable, as it does for SPIR-V.
    if (Source[I].is(tok::l_square) && Source.word(I + 2) == "vk" &&
        Source.word(I + 4).starts_with("ext_builtin_")) {
      Source.erase(I, Source.closing(I));
      Source.note(I, "[[vk::" + Source.word(I + 4) + "]] is dropped");
    }
    if (!Source.isAttribute(I))
      continue;
    StringRef Name = Source.word(I + 1);
    std::optional<StringRef> Known =
        respell(Name, Source[Source.skipAttributes(I)]);
    if (Known && Known->empty()) {
      Source.erase(I, Source.closing(I));
      Source.note(I, "[" + Name + "] is dropped");
    } else if (Known && *Known != Name) {
      Source.replace(I + 1, *Known);
      Source.note(I, "[" + Name + "] is [" + *Known + "]");
    }
  }
}

} // namespace dxstep
