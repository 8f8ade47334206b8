// Clang blames the user for a name that it does not know. Where the name is
// HLSL's own, the message names the missing feature instead:
//
//   no template named 'NodeOutput'
//   work graphs are not supported yet ('NodeOutput')

#include "extensions/language/Unsupported.h"
#include "frontend/Diagnostics.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace dxstep {

namespace {
struct Feature {
  /// A plural.
  llvm::StringLiteral Title;
  /// The stages that belong to it, as [shader] spells them.
  llvm::StringLiteral Stages;
  /// Its types, functions and constants. A final * stands for any ending.
  llvm::StringLiteral Names;
};

/// A function or a method that is defined, by its tokens.
struct Definition {
  size_t First, Name, Last;
};
} // namespace

constexpr llvm::StringLiteral NotSupported = " are not supported yet";

constexpr Feature Features[] = {
    {"work graphs", "node",
     "DispatchNodeInputRecord RWDispatchNodeInputRecord ThreadNode* "
     "RWThreadNodeInputRecord GroupNode* RWGroupNodeInputRecords NodeOutput* "
     "EmptyNode* GetRemainingRecursionLevels"},
    {"features of shader model 6.9", "",
     "HitObject MaybeReorderThread linalg reordercoherent REORDER_SCOPE "
     "RAY_FLAG_FORCE_OMM_2_STATE RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS "
     "RAYTRACING_PIPELINE_FLAG_ALLOW_OPACITY_MICROMAPS"},
};

static bool lists(StringRef List, StringRef Word) {
  return !Word.empty() && any_of(split(List, ' '), [&](StringRef Entry) {
    return Entry.consume_back("*") ? Word.starts_with(Entry) : Word == Entry;
  });
}

static const Feature *findFeature(llvm::StringLiteral Feature::*List,
                                  StringRef Word) {
  const Feature *Found =
      find_if(Features, [&](const Feature &F) { return lists(F.*List, Word); });
  return Found == std::end(Features) ? nullptr : Found;
}

static void report(DiagnosticsEngine &Diags, SourceLocation Where,
                   const Feature &F, const Twine &Detail = "",
                   decltype(failAt) &Say = failAt) {
  Say(Diags, Where, F.Title + NotSupported + Detail);
}

static std::vector<Definition> findDefinitions(const Tokens &Source) {
  std::vector<Definition> Found;
  size_t First = 0;
  std::optional<size_t> Name;
  bool HasValue = false;
  for (size_t I = 0; I < Source.size();) {
    HasValue |= Source[I].is(tok::equal);
    if (!Name && Source[I].is(tok::identifier) &&
        (Source.isWord(I - 1) || Source[I - 1].is(tok::greater)) &&
        Source[I + 1].is(tok::l_paren))
      Name = I;
    const bool IsBrace = Source[I].is(tok::l_brace);
    if (Name && IsBrace)
      Found.push_back({First, *Name, Source.closing(I)});
    const bool Ends = IsBrace || Source[I].isOneOf(tok::r_brace, tok::semi);
    // Namespaces and structs are entered.
    I = IsBrace && !Name && !HasValue && Source.isWord(I - 1) ? I + 1
                                                              : Source.next(I);
    if (Ends) {
      First = I;
      Name.reset();
      HasValue = false;
    }
  }
  return Found;
}

/// The missing stage that an attribute of \p D asks for.
static const Feature *declaredStage(const Tokens &Source, const Definition &D) {
  for (size_t I = D.First; Source.isAttribute(I); I = Source.next(I))
    if (Source.word(I + 1) == "shader" && Source[I + 3].is(tok::string_literal))
      return findFeature(
          &Feature::Stages,
          StringRef(Source.preprocessor().getSpelling(Source[I + 3]))
              .trim('"'));
  return nullptr;
}

/// The words in the entry points, outside any function, and in the functions
/// that those name.
static StringSet<> findLiveWords(const Tokens &Source,
                                 ArrayRef<Definition> Definitions,
                                 StringRef Entry) {
  StringSet<> Live = {Entry};
  auto Add = [&](size_t First, size_t End) {
    for (size_t I = First; I < End; ++I)
      Live.insert(Source.word(I));
  };
  size_t After = 0;
  for (const Definition &D : Definitions)
    Add(std::exchange(After, D.Last + 1), D.First);
  Add(After, Source.size());
  // Callers come after their callees, but for methods.
  for (size_t Before = 0; std::exchange(Before, Live.size()) != Live.size();)
    for (const Definition &D : reverse(Definitions))
      if (Live.contains(Source.word(D.Name)))
        Add(D.First, D.Last);
  return Live;
}

/// The words of \p Source that belong to a missing feature. A name that the
/// user may have declared is none of them.
static StringMap<const Feature *> findStageWords(Tokens &Source) {
  StringSet<> Seen;
  StringMap<const Feature *> Found;
  for (size_t I = 0; I < Source.size(); ++I) {
    const StringRef Word = Source.word(I);
    const Feature *F =
        Seen.insert(Word).second ? findFeature(&Feature::Names, Word) : nullptr;
    if (!F)
      continue;
    Source.needWhole();
    if (Source[I - 1].isOneOf(tok::period, tok::colon) ||
        (Source.isWord(I - 1) && Source[I - 1].isNot(tok::kw_return) &&
         !Source.isWord(I + 1) && Source[I + 1].isNot(tok::less)))
      continue;
    Found[Word] = F;
  }
  return Found;
}

/// Whether a library would have \p D among its functions.
static bool isRoot(const Tokens &Source, const Definition &D) {
  return any_of(seq(D.First, D.Name), [&](size_t I) {
    return Source.word(I) == "export" ||
           (Source.isAttribute(I) && Source.word(I + 1) == "shader");
  });
}

/// Clang would only say that it knows no namespace `dx`.
static void reportQualified(Tokens &Source, const Definition &D) {
  for (size_t I = D.First; I < D.Last; ++I)
    if (Source.word(I) == "dx" && Source[I + 1].is(tok::coloncolon))
      if (const Feature *F = findFeature(&Feature::Names, Source.word(I + 2)))
        return report(Source.preprocessor().getDiagnostics(),
                      Source[I].getLocation(), *F,
                      " ('" + Source.word(I + 2) + "')");
}

void removeUnsupportedStages(Tokens &Source) {
  DiagnosticsEngine &Diags = Source.preprocessor().getDiagnostics();
  const TargetInfo &Target = Source.preprocessor().getTargetInfo();
  const Triple::EnvironmentType Profile = Target.getTriple().getEnvironment();
  const bool IsLibrary = Profile == Triple::Library;
  const StringRef Entry = Target.getTargetOpts().HLSLEntry;
  const std::vector<Definition> Definitions = findDefinitions(Source);
  auto Refuse = [&](size_t Name, const Feature &F) {
    report(Diags, Source[Name].getLocation(), F);
    // Nothing is left for Clang to stumble over.
    Source.erase(0, Source.size());
  };

  StringMap<const Feature *> Missing = findStageWords(Source);
  const bool NeedsNone =
      Missing.empty() && none_of(Definitions, [&](const Definition &D) {
        return declaredStage(Source, D);
      });
  const StringSet<> Live = IsLibrary || NeedsNone
                               ? StringSet<>()
                               : findLiveWords(Source, Definitions, Entry);
  SmallVector<std::pair<size_t, const Feature *>> LeftOut;
  bool HasRoots = false;
  for (const Definition &D : Definitions) {
    const StringRef Name = Source.word(D.Name);
    const Feature *Needed = declaredStage(Source, D);
    if (Name == Entry || isRoot(Source, D))
      Source.needWhole();
    if (!IsLibrary && Name == Entry)
      if (const Feature *Own =
              Needed ? Needed
                     : findFeature(&Feature::Stages,
                                   Triple::getEnvironmentTypeName(Profile)))
        return Refuse(D.Name, *Own);
    for (size_t I = D.First; I < D.Last && !Needed; ++I)
      Needed = Missing.lookup(Source.word(I));
    if (!Needed || Live.contains(Name)) {
      HasRoots |= isRoot(Source, D);
      reportQualified(Source, D);
      continue;
    }
    Source.erase(D.First, D.Last);
    Source.note(D.Name, Name + " is of another stage, and is dropped");
    if (IsLibrary && isRoot(Source, D))
      LeftOut.emplace_back(D.Name, Needed);
    else
      Missing[Name] = Needed;
  }
  for (auto [Name, Needed] : LeftOut) {
    if (!HasRoots)
      return Refuse(Name, *Needed);
    report(Diags, Source[Name].getLocation(), *Needed,
           ", so '" + Source.word(Name) + "' is left out of the library",
           warnAt);
  }
  for (size_t I = 0; I < Source.size(); ++I)
    if (Source.word(I + 1) == "NodeTrackRWInputSharing" &&
        Source.isAttribute(I))
      Source.erase(I, Source.closing(I));
}

bool explainUnsupported(Diagnostic &D) {
  StringRef Message = D.Message;
  if (Message.contains(NotSupported))
    return D.Unsupported = true;
  if (none_of(ArrayRef<StringRef>{"unknown type name '", "no template named '",
                                  "use of undeclared identifier '",
                                  "no matching constructor for "
                                  "initialization of '"},
              [&](StringRef Start) { return Message.consume_front(Start); }))
    return false;
  StringRef Name = Message.substr(0, Message.find_first_of("'<"));
  const Feature *F = findFeature(&Feature::Names, Name);
  if (!F)
    return false;
  D.Message = (F->Title + NotSupported + " ('" + Name + "')").str();
  D.Notes.clear();
  return D.Unsupported = true;
}

} // namespace dxstep
