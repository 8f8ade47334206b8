// Clang blames the user for a name that it does not know. Where the name is
// HLSL's own, the message names the missing feature instead:
//
//   no template named 'TriangleStream'
//   geometry shaders are not supported yet ('TriangleStream')

#include "extensions/language/Unsupported.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/SetVector.h"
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
    {"geometry shaders", "geometry",
     "PointStream LineStream TriangleStream lineadj triangleadj"},
    {"tessellation shaders", "hull domain",
     "InputPatch OutputPatch Process2DQuadTessFactors* ProcessQuadTessFactors* "
     "ProcessTriTessFactors* ProcessIsolineTessFactors"},
    {"mesh and amplification shaders", "mesh amplification",
     "SetMeshOutputCounts DispatchMesh"},
    {"ray tracing and ray queries",
     "intersection anyhit closesthit miss callable",
     "TraceRay CallShader DispatchRays* WorldRay* ObjectRay* RayTMin "
     "RayTCurrent RayFlags ReportHit IgnoreHit AcceptHitAndEndSearch HitKind "
     "GeometryIndex InstanceIndex InstanceID PrimitiveIndex ObjectToWorld* "
     "WorldToObject* RayQuery "
     "GlobalRootSignature LocalRootSignature SubobjectToExportsAssociation "
     "TriangleHitGroup ProceduralPrimitiveHitGroup RaytracingShaderConfig "
     "RaytracingPipelineConfig* StateObjectConfig"},
    {"work graphs", "node",
     "DispatchNodeInputRecord RWDispatchNodeInputRecord ThreadNode* "
     "RWThreadNodeInputRecord GroupNode* RWGroupNodeInputRecords NodeOutput* "
     "EmptyNode* GetRemainingRecursionLevels"},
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
                   const Feature &F, const Twine &Detail = "") {
  Diags.Report(Where, Diags.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
      << (F.Title + NotSupported + Detail).str();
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

/// The words of \p Source that belong to a missing stage. A name that the user
/// may have declared, such as `InstanceID`, is none of them.
static StringSet<> findStageWords(const Tokens &Source) {
  StringSet<> Seen, Found;
  for (size_t I = 0; I < Source.size(); ++I) {
    const StringRef Word = Source.word(I);
    if (!Seen.insert(Word).second || Word == "RayQuery" ||
        Source[I - 1].isOneOf(tok::period, tok::colon) ||
        (Source.isWord(I - 1) && Source[I - 1].isNot(tok::kw_return) &&
         !Source.isWord(I + 1) && Source[I + 1].isNot(tok::less)))
      continue;
    if (findFeature(&Feature::Names, Word))
      Found.insert(Word);
  }
  return Found;
}

void removeUnsupportedStages(Tokens &Source) {
  const TargetInfo &Target = Source.preprocessor().getTargetInfo();
  const Triple::EnvironmentType Profile = Target.getTriple().getEnvironment();
  const StringRef Entry = Target.getTargetOpts().HLSLEntry;
  const std::vector<Definition> Definitions = findDefinitions(Source);
  for (const Definition &D : Definitions) {
    const Feature *Missing = nullptr;
    if (Profile == Triple::Library)
      Missing = declaredStage(Source, D);
    else if (Source.word(D.Name) == Entry)
      Missing = findFeature(&Feature::Stages,
                            Triple::getEnvironmentTypeName(Profile));
    if (Missing) {
      report(Source.preprocessor().getDiagnostics(),
             Source[D.Name].getLocation(), *Missing);
      // Nothing is left for Clang to stumble over.
      return Source.erase(0, Source.size());
    }
  }
  if (Profile == Triple::Library)
    return;

  const StringSet<> Live = findLiveWords(Source, Definitions, Entry);
  StringSet<> Missing = findStageWords(Source);
  for (const Definition &D : Definitions) {
    const StringRef Name = Source.word(D.Name);
    if (Live.contains(Name) || (!declaredStage(Source, D) &&
                                none_of(seq(D.First, D.Last), [&](size_t I) {
                                  return Missing.contains(Source.word(I));
                                })))
      continue;
    Source.erase(D.First, D.Last);
    Source.note(D.Name, Name + " is of another stage, and is dropped");
    Missing.insert(Name);
  }
}

namespace {

class UnsupportedFinder : public ASTConsumer {
  void HandleTranslationUnit(ASTContext &Context) override {
    if (Context.getDiagnostics().hasErrorOccurred())
      return;
    addEntryPoints(*Context.getTranslationUnitDecl());
    for (size_t I = 0; I < Reached.size(); ++I) {
      const Stmt *Node = Reached[I];
      if (!Node)
        continue;
      Reached.insert_range(Node->children());
      if (const auto *Shared = dyn_cast<OpaqueValueExpr>(Node))
        Reached.insert(Shared->getSourceExpr());
      const auto *Call = dyn_cast<CallExpr>(Node);
      const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
      if (!Callee)
        continue;
      Reached.insert(Callee->getBody());
      if (const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
          Method && !Method->hasBody()) {
        const StringRef Class = Method->getParent()->getName();
        if (const Feature *F = findFeature(&Feature::Names, Class))
          return report(Context.getDiagnostics(), Call->getExprLoc(), *F,
                        " ('" + Class + "')");
      }
    }
  }

  void addEntryPoints(const DeclContext &Scope) {
    for (const Decl *D : Scope.noload_decls())
      if (isa<NamespaceDecl, ExportDecl>(D))
        addEntryPoints(*cast<DeclContext>(D));
      else if (D->hasAttr<HLSLShaderAttr>() || D->isInExportDeclContext())
        Reached.insert(D->getBody());
  }

  SetVector<const Stmt *> Reached;
};

} // namespace

std::unique_ptr<ASTConsumer> createUnsupportedFinder() {
  return std::make_unique<UnsupportedFinder>();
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
