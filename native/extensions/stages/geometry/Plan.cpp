//   [maxvertexcount(3)] [instance(2)]
//   void main(triangle Vertex in[3], inout TriangleStream<Pixel> out)

#include "extensions/signatures/Plan.h"
#include "extensions/stages/geometry/Geometry.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace dxstep {

using namespace primitives;

static unsigned inputPrimitive(const Parameter &P) {
  if (P.Class == "InputPatch")
    return FirstPatch + P.Count - 1;
  return StringSwitch<unsigned>(P.Qualifier)
      .Case("point", Point)
      .Case("line", Line)
      .Case("triangle", Triangle)
      .Case("lineadj", LineAdjacent)
      .Case("triangleadj", TriangleAdjacent)
      .Default(0);
}

static unsigned outputTopology(const Parameter &P) {
  return StringSwitch<unsigned>(P.Class)
      .Case("PointStream", PointList)
      .Case("LineStream", LineStrip)
      .Case("TriangleStream", TriangleStrip)
      .Default(0);
}

static bool planVertices(EntryPlan &Plan, const Parameter &P) {
  const unsigned Primitive = inputPrimitive(P);
  if (!is_contained({0U, Primitive},
                    std::exchange(Plan.State.InputPrimitive, Primitive)))
    return reportError(*P.Decl, "the inputs of a geometry shader must all be "
                                "of one kind of primitive");
  if (P.Count != countVertices(Primitive))
    return reportError(*P.Decl, "a '" + P.Qualifier +
                                    "' input must be an array of " +
                                    Twine(countVertices(Primitive)));
  return Plan.Phases.front().bind(&Plan.In, P, opcodes::LoadInput);
}

static bool planStream(EntryPlan &Plan, const Parameter &P) {
  StageState &State = Plan.State;
  const unsigned Stream = popcount(State.Streams);
  if (!P.IsIn || !P.IsOut)
    return reportError(*P.Decl, "a stream must be an 'inout' parameter");
  if (Stream == MaxStreams)
    return reportError(*P.Decl, "a geometry shader has at most four streams");
  if (Stream > 0 &&
      (State.OutputTopology != PointList || outputTopology(P) != PointList))
    return reportError(*P.Decl,
                       "with several streams, each must be a PointStream");
  State.Streams |= 1U << Stream;
  State.OutputTopology = outputTopology(P);
  Plan.Out.Stream = Stream;
  Phase &Main = Plan.Phases.front();
  const bool IsValid = Main.bind(&Plan.Out, P, opcodes::EmitStream);
  Main.Bound.back().Count = Stream;
  return IsValid;
}

bool planGeometry(EntryPlan &Plan) {
  Phase &Main = Plan.Phases.front();
  Plan.State.MaxVertices = Main.count("maxvertexcount");
  Plan.State.Instances = Main.number("instance") ? Main.count("instance") : 1;
  constexpr StringLiteral OnlyStreams =
      "a geometry shader's only outputs are its streams";
  bool IsValid = Main.Function.getReturnType()->isVoidType() ||
                 reportError(Main.Function, OnlyStreams);
  for (const Parameter &P : Main.Parameters)
    IsValid &= inputPrimitive(P)   ? planVertices(Plan, P)
               : outputTopology(P) ? planStream(Plan, P)
               : P.IsOut           ? reportError(*P.Decl, OnlyStreams)
                                   : Main.read(Plan.In, P);
  return IsValid;
}

} // namespace dxstep
