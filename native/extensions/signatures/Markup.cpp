// Clang knows few system values and no interpolation modifier, and checks them
// even on functions that are not the entry point. So it is shown neither:
//
//   [earlydepthstencil] uint main(centroid float2 uv : UV) : SV_Target
//                       uint main(         float2 uv : UV) : dxstep_SV_Target

#include "extensions/signatures/Markup.h"
#include "dxil/SystemValues.h"
#include "extensions/language/ShaderAttribute.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Decl.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace llvm;

namespace dxstep {

constexpr llvm::StringLiteral StageAnnotation = "dxstep.stage.";

bool Markup::wraps(Triple::EnvironmentType Stage) const {
  return Stage == Triple::Compute
             ? HasUnusualThreadID
             : placeOf(Stage, &Signatures::Inputs).has_value();
}

static bool lacksEntryPoint(const Tokens &Source) {
  const Triple &Target = Source.preprocessor().getTargetInfo().getTriple();
  return Target.getEnvironment() == Triple::Library &&
         none_of(seq(Source.size()), [&](size_t I) {
           return Source.word(I + 1) == "shader" && Source.isAttribute(I);
         });
}

static void hideSemantics(Tokens &Source, Markup &Found) {
  SmallVector<size_t> ThreadIDs;
  // A misspelt system value may be why no entry point was found.
  bool ShowUnknown = lacksEntryPoint(Source);
  for (size_t I = 0; I < Source.size(); ++I) {
    StringRef Name = Source.word(I);
    if (!Name.starts_with_insensitive("SV_") || Source[I - 1].isNot(tok::colon))
      continue;
    const SystemValue *Value = findSystemValue(Name);
    if (!Value || Value->role(Place::ComputeIn) != Role::Invalid)
      Source.needWhole();
    if (!Value && ShowUnknown)
      continue;
    if (!Value || Value->role(Place::ComputeIn) == Role::Invalid) {
      Source.replace(I, HiddenSemantic + Name);
      continue;
    }
    Found.HasUnusualThreadID |= any_of(ThreadIDs, [&](size_t Earlier) {
      return Source.word(Earlier).equals_insensitive(Name) &&
             Source.enclosing(Earlier) == Source.enclosing(I);
    });
    ThreadIDs.push_back(I);
    Found.HasUnusualThreadID |=
        !is_contained({"uint", "uint2", "uint3"}, Source.word(I - 3)) ||
        (Value->Type == Demand::UInt && Source.word(I - 3) != "uint");
  }
  if (Found.HasUnusualThreadID)
    for (size_t I : ThreadIDs)
      Source.replace(I, HiddenSemantic + Source.word(I));
}

static void takeModifier(Tokens &Source, size_t I, Markup &Found) {
  unsigned Bit = StringSwitch<unsigned>(Source.word(I))
                     .Cases({"linear", "center"}, Linear)
                     .Case("nointerpolation", NoInterpolation)
                     .Case("noperspective", NoPerspective)
                     .Case("centroid", Centroid)
                     .Case("sample", Sample)
                     .Default(0);
  const bool IsQualifier =
      is_contained({"point", "line", "triangle", "lineadj", "triangleadj",
                    "vertices", "indices", "primitives", "payload"},
                   Source.word(I)) &&
      Source[Source.enclosing(I)].is(tok::l_paren);
  if ((!Bit && !IsQualifier) || !Source.isModifier(I))
    return;
  Source.erase(I, I);
  for (size_t At = I + 1;
       At < Source.size() &&
       !Source[At].isOneOf(tok::colon, tok::semi, tok::comma, tok::r_paren);
       At = Source.next(At))
    if (IsQualifier)
      Found.Qualifiers[Source[At].getLocation()] = Source.word(I);
    else
      Found.Modifiers[Source[At].getLocation()] |= Bit;
}

/// An annotation is the one attribute that takes any constant.
static void annotate(Tokens &Source, size_t I) {
  const size_t Declaration = Source.skipAttributes(I);
  Source.erase(I, Source.closing(I));
  Source.insertBefore(Declaration, "__attribute__((annotate(\"" +
                                       StageAnnotation +
                                       Source.word(I + 1).lower() + "\",");
  Source.move(I + 3, Source.closing(I + 2), Declaration);
  Source.insertBefore(Declaration, "))");
}

static void takeAttribute(Tokens &Source, size_t I, Markup &Found) {
  StringRef Name = Source.word(I + 1);
  if (Name.equals_insensitive("earlydepthstencil")) {
    Found.EarlyDepthStencil.insert(markedFunction(Source, I));
    Source.erase(I, Source.closing(I));
  } else if (const auto Stage = markedStage(Source, I); Found.wraps(Stage)) {
    Found.Stages[markedFunction(Source, I)] = Stage;
    Source.erase(I, Source.closing(I));
  } else if (Source[I + 2].is(tok::l_paren) &&
             is_contained({"maxvertexcount", "instance", "domain",
                           "partitioning", "outputtopology",
                           "outputcontrolpoints", "patchconstantfunc",
                           "maxtessfactor"},
                          Name.lower())) {
    annotate(Source, I);
  }
}

void Markup::takeFrom(Tokens &Source) {
  hideSemantics(Source, *this);
  for (size_t I = 0; I < Source.size(); ++I) {
    takeModifier(Source, I, *this);
    if (Source.isAttribute(I))
      takeAttribute(Source, I, *this);
  }
}

void Markup::takeFrom(FunctionDecl &Function) {
  if (!Function.hasAttr<AnnotateAttr>())
    return;
  erase_if(Function.getAttrs(), [&](const Attr *Each) {
    const auto *Note = dyn_cast<AnnotateAttr>(Each);
    StringRef Name = Note ? Note->getAnnotation() : "";
    if (!Name.consume_front(StageAnnotation))
      return false;
    Attributes[{&Function, Name}] = *Note->args_begin();
    return true;
  });
  if (Function.getAttrs().empty())
    Function.dropAttrs();
}

} // namespace dxstep
