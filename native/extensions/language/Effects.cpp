// Older shaders carry syntax of the effects framework, which DXC skips:
//
//   float4x4 world : WORLD < string name = "World"; >;   float4x4 world;
//   SamplerState point { Filter = MIN_MAG_MIP_POINT; };  SamplerState point;
//   Texture2D map : register(ps, t2);                    ... : register(t2);
//   technique11 Render { pass P0 { ... } }

#include "extensions/language/Dialect.h"

using namespace clang;
using namespace llvm;

namespace dxstep {

/// The last token of a technique or a render state that starts at \p I.
static std::optional<size_t> endOfEffectBlock(const Tokens &Source, size_t I) {
  static constexpr llvm::StringLiteral Starts[] = {
      "technique",  "technique10",       "technique11",
      "BlendState", "DepthStencilState", "RasterizerState"};
  StringRef Word = Source.word(I);
  if (none_of(Starts,
              [&](StringRef S) { return Word.equals_insensitive(S); }) ||
      Source.isWord(I - 1))
    return std::nullopt;
  size_t Body = I + (Source.isWord(I + 1) ? 2 : 1);
  if (Source[Body].isNot(tok::l_brace))
    return std::nullopt;
  return Source.closing(Body);
}

/// The last token of what follows a global's name at \p I and means nothing.
static std::optional<size_t> endOfDecoration(const Tokens &Source, size_t I) {
  // A semantic. Those of functions follow a parenthesis.
  if (Source[I].is(tok::colon) && Source[I - 1].isNot(tok::r_paren) &&
      Source[I + 1].is(tok::identifier) &&
      Source[I + 2].isOneOf(tok::semi, tok::comma, tok::equal, tok::less,
                            tok::colon))
    return I + 1;

  // Annotations.
  if (Source[I].is(tok::less) && Source.isWord(I + 1) && Source.isWord(I + 2) &&
      Source[I + 3].is(tok::equal))
    for (size_t At = I; At < Source.size(); At = Source.next(At))
      if (Source[At].is(tok::greater) && Source[At - 1].is(tok::semi))
        return At;

  if (Source[I].is(tok::equal) && Source.word(I + 1) == "sampler_state")
    return Source.closing(I + 2);
  return std::nullopt;
}

static bool opensGlobalScope(const Tokens &Source, size_t Start) {
  return Source[Start].isOneOf(tok::kw_cbuffer, tok::kw_tbuffer,
                               tok::kw_namespace);
}

void removeEffectSyntax(Tokens &Source) {
  // The first token of the declaration that is being read.
  size_t Start = 0;
  bool InInitializer = false, HasSampler = false;
  for (size_t I = 0; I < Source.size();) {
    bool IsBrace = Source[I].is(tok::l_brace);
    std::optional<size_t> Last;
    if (I == Start)
      Last = endOfEffectBlock(Source, I);
    if (!Last && !InInitializer &&
        !Source[Start].isOneOf(tok::kw_struct, tok::kw_class, tok::kw_enum,
                               tok::kw_template))
      Last = endOfDecoration(Source, I);
    if (!Last && IsBrace && HasSampler && !InInitializer &&
        Source[I + 2].is(tok::equal) && Source[Source.next(I)].is(tok::semi))
      Last = Source.closing(I);

    if (Last) {
      Source.erase(I, *Last);
      Source.note(I, "effect syntax is dropped");
      if (I == Start)
        Start = *Last + 1;
      I = *Last + 1;
      continue;
    }
    HasSampler |= Source.word(I).starts_with_insensitive("sampler");
    InInitializer |= Source[I].is(tok::equal);
    bool Ends = Source[I].isOneOf(tok::semi, tok::r_brace) ||
                (IsBrace && !InInitializer);
    I = IsBrace && opensGlobalScope(Source, Start) ? I + 1 : Source.next(I);
    if (Ends) {
      Start = I;
      InInitializer = HasSampler = false;
    }
  }
}

/// Whether `: register(` starts at \p I.
static bool startsRegister(const Tokens &Source, size_t I) {
  return Source[I].is(tok::colon) && Source.word(I + 1) == "register" &&
         Source[I + 2].is(tok::l_paren);
}

static bool namesProfile(const Tokens &Source, size_t I) {
  return startsRegister(Source, I) && Source[I + 4].is(tok::comma) &&
         is_contained({"vs", "ps", "gs", "hs", "ds", "cs"},
                      Source.word(I + 3).split('_').first);
}

void removeRegisterProfiles(Tokens &Source) {
  for (size_t I = 0; I < Source.size(); ++I) {
    if (!startsRegister(Source, I))
      continue;
    const size_t Next = Source.next(I + 2);
    const bool HasProfile = namesProfile(Source, I);
    if (namesProfile(Source, Next) ||
        (HasProfile && startsRegister(Source, Next))) {
      Source.erase(I, Next - 1);
      Source.note(I, "the last register counts, whatever its profile");
    } else if (HasProfile) {
      Source.erase(I + 3, I + 4);
      Source.note(I, "the profile of a register is dropped");
    }
  }
}

} // namespace dxstep
