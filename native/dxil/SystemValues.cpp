// The table of system values, from the DXIL specification.

#include "dxil/SystemValues.h"
#include "dxil/Metadata.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace dxstep {

using K = SemanticKind;
using C = dxbc::D3DSystemValue;
using D = Demand;

/// A letter for each Role: plain, System, Distance, Factor, Generated, Target,
/// Loose, shadow, operation and invalid.
constexpr StringLiteral RoleLetters = "pSDFGTLho-";

// clang-format off
constexpr SystemValue Table[] = {
  // The places are in the order of Place, with a space between two stages:
  //                             vs ps cs hs ds  gs ms  as
  {"SV_VertexID",               "S- -- - --- --- -- --- -", K::VertexID, C::VertexID, D::UInt},
  {"SV_InstanceID",             "Sp p- - pp- -pp pp --- -", K::InstanceID, C::InstanceID, D::UInt},
  {"SV_Position",               "pS S- - SSp pSS SS -S- -", K::Position, C::Position, D::Float4},
  {"SV_RenderTargetArrayIndex", "pS S- - SSp pSS SS --S -", K::RenderTargetArrayIndex, C::RenderTargetArrayIndex, D::UInt},
  {"SV_ViewportArrayIndex",     "pS S- - SSp pSS SS --S -", K::ViewPortArrayIndex, C::ViewPortArrayIndex, D::UInt},
  {"SV_ClipDistance",           "pD D- - DDp pDD DD -D- -", K::ClipDistance, C::ClipDistance, D::Floats},
  {"SV_CullDistance",           "pD D- - DDp pDD DD -D- -", K::CullDistance, C::CullDistance, D::Floats},
  {"SV_OutputControlPointID",   "-- -- - o-- --- -- --- -", K::OutputControlPointID, C::Undefined, D::UInt, 0, opcodes::OutputControlPointID},
  {"SV_DomainLocation",         "-- -- - --- o-- -- --- -", K::DomainLocation, C::Undefined, D::Location, 0, opcodes::DomainLocation},
  {"SV_PrimitiveID",            "-- G- - o-- o-- hG --S -", K::PrimitiveID, C::PrimitiveID, D::UInt, 0, opcodes::PrimitiveID},
  {"SV_GSInstanceID",           "-- -- - --- --- o- --- -", K::GSInstanceID, C::Undefined, D::UInt, 0, opcodes::GSInstanceID},
  {"SV_IsFrontFace",            "-- G- - --- --- -G --- -", K::IsFrontFace, C::IsFrontFace, D::UInt},
  {"SV_SampleIndex",            "-- h- - --- --- -- --- -", K::SampleIndex, C::SampleIndex, D::UInt, 0, opcodes::SampleIndex},
  {"SV_Coverage",               "-- oL - --- --- -- --- -", K::Coverage, C::Coverage, D::UInt, 0, opcodes::Coverage},
  {"SV_InnerCoverage",          "-- o- - --- --- -- --- -", K::InnerCoverage, C::InnerCoverage, D::UInt, 0, opcodes::InnerCoverage},
  {"SV_Target",                 "-- -T - --- --- -- --- -", K::Target, C::Target, D::Any},
  {"SV_Depth",                  "-- -L - --- --- -- --- -", K::Depth, C::Depth, D::Float},
  {"SV_DepthLessEqual",         "-- -L - --- --- -- --- -", K::DepthLessEqual, C::DepthLE, D::Float},
  {"SV_DepthGreaterEqual",      "-- -L - --- --- -- --- -", K::DepthGreaterEqual, C::DepthGE, D::Float},
  {"SV_StencilRef",             "-- -L - --- --- -- --- -", K::StencilRef, C::StencilRef, D::UInt},
  {"SV_TessFactor",             "-- -- - --F F-- -- --- -", K::TessFactor, C::FinalQuadEdgeTessfactor, D::Factors},
  {"SV_InsideTessFactor",       "-- -- - --F F-- -- --- -", K::InsideTessFactor, C::FinalQuadInsideTessfactor, D::Factors},
  {"SV_ViewID",                 "o- o- - o-- o-- o- o-- -", K::ViewID, C::Undefined, D::UInt, 1, opcodes::ViewID},
  {"SV_Barycentrics",           "-- L- - --- --- -- --- -", K::Barycentrics, C::Barycentrics, D::Float3, 1},
  {"SV_ShadingRate",            "-S S- - SS- -SS SS --S -", K::ShadingRate, C::ShadingRate, D::UInt, 4},
  {"SV_CullPrimitive",          "-- o- - --- --- -- --L -", K::CullPrimitive, C::CullPrimitive, D::Bool},
  {"SV_StartVertexLocation",    "o- -- - --- --- -- --- -", K::Invalid, C::Undefined, D::UInt, 8, opcodes::StartVertexLocation},
  {"SV_StartInstanceLocation",  "o- -- - --- --- -- --- -", K::Invalid, C::Undefined, D::UInt, 8, opcodes::StartInstanceLocation},
  {"SV_DispatchThreadID",       "-- -- o --- --- -- o-- o", K::DispatchThreadID, C::Undefined, D::UInts, 0, opcodes::ThreadId},
  {"SV_GroupID",                "-- -- o --- --- -- o-- o", K::GroupID, C::Undefined, D::UInts, 0, opcodes::GroupId},
  {"SV_GroupThreadID",          "-- -- o --- --- -- o-- o", K::GroupThreadID, C::Undefined, D::UInts, 0, opcodes::ThreadIdInGroup},
  {"SV_GroupIndex",             "-- -- o --- --- -- o-- o", K::GroupIndex, C::Undefined, D::UInt, 0, opcodes::FlattenedThreadIdInGroup},
};

namespace {
struct PlaceInfo {
  Triple::EnvironmentType Stage;
  Signature Signatures::*Side;
  StringLiteral Description;
};
} // namespace

constexpr auto In = &Signatures::Inputs, Out = &Signatures::Outputs, Third = &Signatures::PatchConstants;

constexpr PlaceInfo Places[] = {
  {Triple::Vertex, In, "an input of a vertex shader"},
  {Triple::Vertex, Out, "an output of a vertex shader"},
  {Triple::Pixel, In, "an input of a pixel shader"},
  {Triple::Pixel, Out, "an output of a pixel shader"},
  {Triple::Compute, In, "an input of a compute shader"},
  {Triple::Hull, In, "an input of a hull shader"},
  {Triple::Hull, Out, "an output of a hull shader"},
  {Triple::Hull, Third, "an output of a patch constant function"},
  {Triple::Domain, Third, "an input of a domain shader"},
  {Triple::Domain, In, "a control point of a domain shader"},
  {Triple::Domain, Out, "an output of a domain shader"},
  {Triple::Geometry, In, "an input of a geometry shader"},
  {Triple::Geometry, Out, "an output of a geometry shader"},
  {Triple::Mesh, In, "an input of a mesh shader"},
  {Triple::Mesh, Out, "a mesh shader's output for a vertex"},
  {Triple::Mesh, Third, "a mesh shader's output for a primitive"},
  {Triple::Amplification, In, "an input of an amplification shader"},
};
// clang-format on

std::optional<Place> placeOf(Triple::EnvironmentType Stage,
                             Signature Signatures::*Side) {
  for (const auto &[Index, Info] : enumerate(Places))
    if (Info.Stage == Stage && Info.Side == Side)
      return static_cast<Place>(Index);
  return std::nullopt;
}

StringRef describe(Place Where) {
  return Places[to_underlying(Where)].Description;
}

bool takesPlain(Place Where) {
  using enum Place;
  return !is_contained({PixelOut, ComputeIn, MeshIn, AmplificationIn}, Where);
}

bool isInterpolated(Place Where) {
  using enum Place;
  return takesPlain(Where) &&
         !is_contained({VertexIn, PatchOut, PatchIn}, Where);
}

Role SystemValue::role(Place Where) const {
  const char Letter =
      *std::next(make_filter_range(Roles, not_equal_to(' ')).begin(),
                 to_underlying(Where));
  return static_cast<Role>(RoleLetters.find(Letter));
}

ArrayRef<SystemValue> systemValues() { return Table; }

const SystemValue *findSystemValue(StringRef Name) {
  const SystemValue *Found = find_if(Table, [&](const SystemValue &Value) {
    return Value.Name.equals_insensitive(Name);
  });
  return Found == std::end(Table) ? nullptr : Found;
}

const SystemValue *systemValueReadBy(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || Call->arg_size() != 1)
    return nullptr;
  StringRef Callee = Call->getCalledOperand()->getName();
  const auto *Opcode = dyn_cast<ConstantInt>(Call->getArgOperand(0));
  if (Opcode &&
      (Callee == SystemValuePlaceholder || Callee.starts_with("dx.op.")))
    for (const SystemValue &Value : Table)
      if (Value.hasOpcode() && Opcode->equalsInt(Value.Opcode))
        return &Value;
  return nullptr;
}

bool indexNeedsFlag(const Module &M, Triple::EnvironmentType Stage,
                    bool Output) {
  const bool Tessellates = Stage == Triple::Hull || Stage == Triple::Domain;
  return Output ? Stage == Triple::Vertex || Tessellates
                : Stage == Triple::Geometry ||
                      (Tessellates && !isValidatorBefore(M, 4));
}

Role roleOf(const SignatureElement &E, Place Where) {
  const SystemValue *Value = findSystemValue(E.Name);
  return Value ? Value->role(Where) : Role::Plain;
}

} // namespace dxstep
