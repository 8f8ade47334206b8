#include "inspect/signatures/State.h"
#include "dxil/Signature.h"
#include "llvm/ADT/SmallString.h"

using namespace llvm;
using namespace dxstep;

/// \p Words stand for the numbers from 1 on.
static std::string spell(unsigned Number, ArrayRef<StringLiteral> Words) {
  const bool IsDefined =
      Number > 0 && Number <= Words.size() && !Words[Number - 1].empty();
  return IsDefined ? Words[Number - 1].str() : "invalid";
}

static void describeGeometry(const StageState &S, api::StageState &To) {
  const unsigned Vertices = primitives::countVertices(S.InputPrimitive);
  if (Vertices && S.InputPrimitive >= primitives::FirstPatch) {
    To.InputPrimitive = "patch";
    To.InputControlPoints = Vertices;
  } else {
    To.InputPrimitive =
        spell(S.InputPrimitive,
              {"point", "line", "triangle", "", "", "lineadj", "triangleadj"});
  }
  To.Streams = std::vector<api::Number>();
  for (unsigned Stream = 0; Stream < MaxStreams; ++Stream)
    if (S.Streams >> Stream & 1)
      To.Streams->push_back(Stream);
  To.Instances = S.Instances;
  To.OutputTopology = spell(
      S.OutputTopology, {"point list", "", "line strip", "", "triangle strip"});
  To.MaxVertices = S.MaxVertices;
}

static void describeTessellation(const StageState &S, api::StageState &To) {
  To.InputControlPoints = S.InputControlPoints;
  To.Domain = spell(S.Domain, {"isoline", "tri", "quad"});
  if (S.Stage != Triple::Hull)
    return;
  To.OutputControlPoints = S.OutputControlPoints;
  To.Partitioning = spell(
      S.Partitioning, {"integer", "pow2", "fractional_odd", "fractional_even"});
  To.OutputTopology =
      spell(S.OutputTopology, {"point", "line", "triangle_cw", "triangle_ccw"});
  SmallString<16> Factor;
  APFloat(S.MaxTessFactor).toString(Factor, /*FormatPrecision=*/6);
  To.MaxTessFactor = Factor.str().str();
}

static void describeMesh(const StageState &S, api::StageState &To) {
  To.Threads = std::vector<api::Number>(S.Threads.begin(), S.Threads.end());
  To.PayloadSize = S.PayloadSize;
  if (S.Stage != Triple::Mesh)
    return;
  To.OutputTopology = spell(S.OutputTopology, {"line", "triangle"});
  To.MaxVertices = S.MaxVertices;
  To.MaxPrimitives = S.MaxPrimitives;
}

std::optional<api::StageState> dxstep::describeState(const StageState &State) {
  if (State.Stage == Triple::UnknownEnvironment)
    return std::nullopt;
  api::StageState Result{.Stage =
                             Triple::getEnvironmentTypeName(State.Stage).str()};
  if (State.Stage == Triple::Geometry)
    describeGeometry(State, Result);
  else if (State.Stage == Triple::Hull || State.Stage == Triple::Domain)
    describeTessellation(State, Result);
  else
    describeMesh(State, Result);
  return Result;
}
