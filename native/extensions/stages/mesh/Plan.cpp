//   [numthreads(32, 1, 1)] [outputtopology("triangle")]
//   void main(in payload Task task, out vertices Vertex v[64],
//             out indices uint3 i[126], out primitives Primitive p[126])

#include "extensions/signatures/Plan.h"
#include "extensions/stages/mesh/Mesh.h"
#include "clang/AST/ASTContext.h"

using namespace llvm;

namespace dxstep {

static bool checkIndices(const Parameter &P, unsigned Topology) {
  const unsigned Corners = Topology == primitives::MeshLines ? 2 : 3;
  const clang::ASTContext &Context = P.Decl->getASTContext();
  return Context.hasSameUnqualifiedType(
             P.Element,
             Context.getExtVectorType(Context.UnsignedIntTy, Corners)) ||
         reportError(*P.Decl, "with this [outputtopology], 'indices' must be "
                              "an array of uint" +
                                  Twine(Corners));
}

static bool planArray(EntryPlan &Plan, const Parameter &P) {
  Phase &Main = Plan.Phases.front();
  StageState &State = Plan.State;
  if (P.IsIn || P.Count == 0 || !P.Class.empty())
    return reportError(*P.Decl, "'" + P.Qualifier + "' must be an 'out' array");
  if (P.Qualifier == "vertices") {
    State.MaxVertices = P.Count;
    return Main.bind(&Plan.Out, P, opcodes::StoreVertexOutput);
  }
  if (!is_contained({0U, P.Count}, std::exchange(State.MaxPrimitives, P.Count)))
    return reportError(*P.Decl, "the arrays 'indices' and 'primitives' must "
                                "have the same length");
  if (P.Qualifier == "primitives")
    return Main.bind(&Plan.Patch, P, opcodes::StorePrimitiveOutput);
  return checkIndices(P, State.OutputTopology) &&
         Main.bind(nullptr, P, opcodes::EmitIndices);
}

static bool planParameter(EntryPlan &Plan, const Parameter &P) {
  Phase &Main = Plan.Phases.front();
  if (!is_contained({"vertices", "indices", "primitives", "payload"},
                    P.Qualifier))
    return P.IsOut ? reportError(*P.Decl,
                                 "an output of a mesh shader must be marked "
                                 "'vertices', 'indices' or 'primitives'")
                   : Main.read(Plan.In, P);
  if (count_if(Main.Parameters, [&](const Parameter &Each) {
        return Each.Qualifier == P.Qualifier;
      }) > 1)
    return reportError(*P.Decl, "only one parameter can be marked '" +
                                    P.Qualifier + "'");
  if (P.Qualifier != "payload")
    return planArray(Plan, P);
  if (P.IsOut || !P.Type->isRecordType() || P.Type->isHLSLIntangibleType())
    return reportError(*P.Decl,
                       "a payload must be an 'in' struct without resources");
  return Main.bind(nullptr, P, opcodes::GetMeshPayload);
}

bool planMesh(EntryPlan &Plan) {
  Phase &Main = Plan.Phases.front();
  if (Main.text("outputtopology") ||
      is_contained(
          map_range(Main.Parameters, std::mem_fn(&Parameter::Qualifier)),
          "indices"))
    Plan.State.OutputTopology = Main.choice(
        "outputtopology", {{"line", primitives::MeshLines},
                           {"triangle", primitives::MeshTriangles}});
  bool IsValid = planThreads(Plan) &&
                 (Main.Function.getReturnType()->isVoidType() ||
                  reportError(Main.Function, "a mesh shader returns nothing"));
  for (const Parameter &P : Main.Parameters)
    IsValid = IsValid && planParameter(Plan, P);
  return IsValid;
}

bool planAmplification(EntryPlan &Plan) {
  return planThreads(Plan) && planMoves(Plan);
}

} // namespace dxstep
