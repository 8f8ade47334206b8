// Clang blames the user for a name that it does not know. Where the name is
// HLSL's own, the message names the missing feature instead:
//
//   no template named 'TriangleStream'
//   geometry shaders are not supported yet ('TriangleStream')

#include "extensions/language/Unsupported.h"
#include "extensions/language/Dialect.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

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
     "RaytracingAccelerationStructure RayDesc RayQuery TraceRay CallShader "
     "BuiltInTriangleIntersectionAttributes DispatchRays* WorldRay* ObjectRay* "
     "RayTMin RayTCurrent RayFlags ReportHit IgnoreHit AcceptHitAndEndSearch "
     "HitKind GeometryIndex RAY_FLAG* COMMITTED_* CANDIDATE_* HIT_KIND_* "
     "GlobalRootSignature LocalRootSignature SubobjectToExportsAssociation "
     "TriangleHitGroup ProceduralPrimitiveHitGroup RaytracingShaderConfig "
     "RaytracingPipelineConfig* StateObjectConfig"},
    {"work graphs", "node",
     "DispatchNodeInputRecord RWDispatchNodeInputRecord ThreadNode* "
     "RWThreadNodeInputRecord GroupNode* RWGroupNodeInputRecords NodeOutput* "
     "EmptyNode* GetRemainingRecursionLevels"},
    {"sampler feedback maps", "", "FeedbackTexture2D* SAMPLER_FEEDBACK_*"},
    {"descriptor heaps", "", "ResourceDescriptorHeap SamplerDescriptorHeap"},
    {"functions that evaluate a pixel shader's input", "",
     "EvaluateAttribute* GetAttributeAtVertex"},
    {"packed 8-bit types", "",
     "int8_t4_packed uint8_t4_packed pack_u8 pack_s8 pack_clamp_* unpack_u8u* "
     "unpack_s8s*"},
    {"sums of absolute differences", "", "msad4"},
    {"namespaces inside a cbuffer", "", "namespace"},
    {"the barriers of shader model 6.8", "", "Barrier"},
    {"interfaces", "", "interface"},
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

/// Reports the feature, and leaves nothing for Clang to stumble over.
static void refuse(Tokens &Source, SourceLocation Where, const Feature &F) {
  DiagnosticsEngine &Diags = Source.preprocessor().getDiagnostics();
  Diags.Report(Where, Diags.getCustomDiagID(DiagnosticsEngine::Error, "%0%1"))
      << F.Title << NotSupported;
  Source.erase(0, Source.size());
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

static bool belongsToMissingStage(const Tokens &Source, const Definition &D) {
  if (declaredStage(Source, D))
    return true;
  for (size_t I = D.First; I < D.Last; ++I)
    if (const Feature *F = findFeature(&Feature::Names, Source.word(I)))
      if (!F->Stages.empty())
        return true;
  return false;
}

void removeUnsupportedStages(Tokens &Source) {
  const TargetInfo &Target = Source.preprocessor().getTargetInfo();
  Triple::EnvironmentType Profile = Target.getTriple().getEnvironment();
  StringMap<unsigned> Mentions;
  for (size_t I = 0; I < Source.size(); ++I) {
    if (Source[I].is(tok::kw_namespace) && isInBuffer(Source, I))
      return refuse(Source, Source[I].getLocation(),
                    *findFeature(&Feature::Names, Source.word(I)));
    ++Mentions[Source.word(I)];
  }

  // Callers come after their callees, and are removed first.
  std::vector<Definition> Definitions = findDefinitions(Source);
  for (const Definition &D : reverse(Definitions)) {
    StringRef Name = Source.word(D.Name);
    if (Profile == Triple::Library ||
        Name == Target.getTargetOpts().HLSLEntry) {
      const Feature *Missing =
          Profile == Triple::Library
              ? declaredStage(Source, D)
              : findFeature(&Feature::Stages,
                            Triple::getEnvironmentTypeName(Profile));
      if (Missing)
        return refuse(Source, Source[D.Name].getLocation(), *Missing);
    } else if (Mentions[Name] == 1 && belongsToMissingStage(Source, D)) {
      Source.erase(D.First, D.Last);
      Source.note(D.Name, Name + " is of another stage, and is dropped");
      for (size_t I = D.First; I < D.Last; ++I)
        --Mentions[Source.word(I)];
    }
  }
}

bool explainUnsupported(Diagnostic &D) {
  StringRef Message = D.Message;
  if (Message.ends_with(NotSupported))
    return D.Unsupported = true;
  if (none_of(ArrayRef<StringRef>{"unknown type name '", "no template named '",
                                  "use of undeclared identifier '"},
              [&](StringRef Start) { return Message.consume_front(Start); }))
    return false;
  StringRef Name = Message.split('\'').first;
  const Feature *F = findFeature(&Feature::Names, Name);
  if (!F)
    return false;
  D.Message = (F->Title + NotSupported + " ('" + Name + "')").str();
  D.Notes.clear();
  return D.Unsupported = true;
}

} // namespace dxstep
