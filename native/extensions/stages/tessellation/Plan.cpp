// A hull shader is two functions, each with a wrapper of its own. One runs for
// each control point that it writes, and the other once for the patch:
//
//   [patchconstantfunc("factors")] ...
//   Point main(InputPatch<Vertex, 3> in, uint i : SV_OutputControlPointID)
//   Constants factors(InputPatch<Vertex, 3> in, OutputPatch<Point, 3> out)

#include "extensions/signatures/Plan.h"
#include "extensions/stages/tessellation/Tessellation.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dxstep {

using namespace primitives;

static unsigned readDomain(const Phase &Main) {
  return Main.choice("domain",
                     {{"tri", Tri}, {"quad", Quad}, {"isoline", Isoline}});
}

static bool checkOnlyPatch(const Phase &Of, const Parameter &P) {
  if (P.IsOut)
    return reportError(*P.Decl, "an " + P.Class + " cannot be an output");
  return count_if(Of.Parameters,
                  [&](const Parameter &Each) {
                    return Each.Class == P.Class;
                  }) == 1 ||
         reportError(*P.Decl, "a function can have only one " + P.Class);
}

static bool isAlike(const SignatureElement &A, const SignatureElement &B) {
  return StringRef(A.Name).equals_insensitive(B.Name) &&
         A.Indices == B.Indices && A.Type == B.Type && A.Columns == B.Columns;
}

/// Binds a patch of the constant function to the signature that the entry point
/// has declared, or declares that if the entry point has not.
static bool bindShared(Phase &Constants, const Parameter &P, Interface &Shared,
                       unsigned &Count, opcodes::Opcode Access) {
  Interface Own{.Where = Shared.Where};
  if (!checkOnlyPatch(Constants, P) || !Constants.bind(&Own, P, Access))
    return false;
  if (Count != 0 && Count != P.Count)
    return reportError(*P.Decl, "this " + P.Class + " must have " +
                                    Twine(Count) +
                                    " control points, as the hull shader has");
  Count = P.Count;
  if (Shared.Elements.empty() && Access == opcodes::LoadInput)
    Shared = Own;
  for (PlacedElement &Placed : Constants.Bound.back().Elements) {
    const SignatureElement &Wanted = Own.Elements[Placed.ID];
    auto Found = find_if(Shared.Elements, [&](const SignatureElement &E) {
      return isAlike(E, Wanted);
    });
    if (Found == Shared.Elements.end())
      return reportError(*P.Decl, "the hull shader's control points have no '" +
                                      Wanted.Name + Twine(Wanted.Indices[0]) +
                                      "' of this type");
    Placed.ID = Found - Shared.Elements.begin();
  }
  return true;
}

static bool planConstants(EntryPlan &Plan, Phase &Constants) {
  StageState &State = Plan.State;
  bool IsValid = Constants.writeResult(Plan.Patch);
  for (const Parameter &P : Constants.Parameters)
    IsValid &=
        P.Class == "InputPatch"
            ? bindShared(Constants, P, Plan.In, State.InputControlPoints,
                         opcodes::LoadInput)
        : P.Class == "OutputPatch"
            ? bindShared(Constants, P, Plan.Out, State.OutputControlPoints,
                         opcodes::LoadOutputControlPoint)
            : Constants.move(Plan.In, Plan.Patch, P);
  if (any_of(Constants.Reads, [](const Component &C) {
        return C.ReadBy && C.ReadBy->Opcode == opcodes::OutputControlPointID;
      }))
    return reportError(Constants.Function,
                       "a patch constant function runs once for the patch, so "
                       "it has no SV_OutputControlPointID");
  Constants.Preparation =
      "::hlsl::__dxstep::partitioning = " + utostr(State.Partitioning) + ";";
  return IsValid;
}

static bool holdsFactors(const clang::Decl &D, clang::QualType Type) {
  if (const auto *Written = D.getAttr<clang::HLSLParsedSemanticAttr>())
    return Written->getSemanticName().ends_with_insensitive("SV_TessFactor");
  const clang::RecordDecl *Record =
      Type.getNonReferenceType()->getAsRecordDecl();
  return Record && any_of(Record->fields(), [](const clang::FieldDecl *Field) {
           return holdsFactors(*Field, Field->getType());
         });
}

static bool writesFactors(const clang::FunctionDecl &F) {
  return holdsFactors(F, F.getReturnType()) ||
         any_of(F.parameters(), [](const clang::ParmVarDecl *P) {
           return P->getType()->isReferenceType() &&
                  holdsFactors(*P, P->getType());
         });
}

/// Of several overloads, DXC takes the last that can be one.
static const clang::FunctionDecl *findConstantFunction(const EntryPlan &Plan) {
  const Phase &Main = Plan.Phases.front();
  const std::optional<StringRef> Name = Main.text("patchconstantfunc");
  const clang::FunctionDecl *Found = nullptr;
  for (const clang::FunctionDecl *Each : Plan.Functions)
    if (Each != &Main.Function &&
        (Each->getName() == Name || Each->getQualifiedNameAsString() == Name) &&
        (!Found || writesFactors(*Each)))
      Found = Each;
  if (!Found)
    reportError(
        Main.Function,
        Name
            ? "the patch constant function '" + Name->str() + "' is not defined"
            : "'" + Main.Name +
                  "' needs the attribute [patchconstantfunc(\"name\")]");
  return Found;
}

bool planHull(EntryPlan &Plan) {
  constexpr double LargestFactor = 64;
  Phase &Main = Plan.Phases.front();
  StageState &State = Plan.State;
  State.Domain = readDomain(Main);
  State.Partitioning =
      Main.choice("partitioning", {{"integer", Integer},
                                   {"pow2", Pow2},
                                   {"fractional_odd", FractionalOdd},
                                   {"fractional_even", FractionalEven}});
  State.OutputTopology =
      Main.choice("outputtopology", {{"point", Points},
                                     {"line", Lines},
                                     {"triangle_cw", TrianglesCW},
                                     {"triangle_ccw", TrianglesCCW}});
  State.OutputControlPoints = Main.count("outputcontrolpoints");
  State.MaxTessFactor = static_cast<float>(Main.number("maxtessfactor")
                                               .value_or(APFloat(LargestFactor))
                                               .convertToDouble());

  bool IsValid = Main.writeResult(Plan.Out);
  for (const Parameter &P : Main.Parameters) {
    const bool IsPatch = P.Class == "InputPatch";
    if (IsPatch)
      State.InputControlPoints = P.Count;
    IsValid &= IsPatch ? checkOnlyPatch(Main, P) &&
                             Main.bind(&Plan.In, P, opcodes::LoadInput)
                       : Main.move(Plan.In, Plan.Out, P);
  }
  const clang::FunctionDecl *Function = findConstantFunction(Plan);
  if (!IsValid || !Function)
    return false;
  Phase &Constants = Plan.Phases.emplace_back(*Function, Main.Marks);
  // In a library, several hull shaders may share it.
  Constants.Name += "_of_" + Main.Name;
  return planConstants(Plan, Constants);
}

bool planDomain(EntryPlan &Plan) {
  Phase &Main = Plan.Phases.front();
  Plan.State.Domain = readDomain(Main);
  bool IsValid = Main.writeResult(Plan.Out);
  for (const Parameter &P : Main.Parameters) {
    const bool IsPatch = P.Class == "OutputPatch";
    if (IsPatch)
      Plan.State.InputControlPoints = P.Count;
    IsValid &= IsPatch ? checkOnlyPatch(Main, P) &&
                             Main.bind(&Plan.In, P, opcodes::LoadInput)
                       : Main.move(Plan.Patch, Plan.Out, P);
  }
  return IsValid;
}

} // namespace dxstep
