// The table of system values, from the DXIL specification.

#include "dxil/SystemValues.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace dxstep {

using enum Role;
using K = SemanticKind;
using C = dxbc::D3DSystemValue;
using D = Demand;
constexpr Role No = Invalid;

// clang-format off
constexpr SystemValue Table[] = {
  // Roles: vertex input and output, pixel input and output, compute input.
  {"SV_VertexID", K::VertexID, C::VertexID, D::UInt, {System, No, No, No, No}},
  {"SV_InstanceID", K::InstanceID, C::InstanceID, D::UInt, {System, Plain, Plain, No, No}},
  {"SV_Position", K::Position, C::Position, D::Float4, {Plain, System, System, No, No}},
  {"SV_RenderTargetArrayIndex", K::RenderTargetArrayIndex, C::RenderTargetArrayIndex, D::UInt, {Plain, System, System, No, No}},
  {"SV_ViewportArrayIndex", K::ViewPortArrayIndex, C::ViewPortArrayIndex, D::UInt, {Plain, System, System, No, No}},
  {"SV_ClipDistance", K::ClipDistance, C::ClipDistance, D::Floats, {Plain, Distance, Distance, No, No}},
  {"SV_CullDistance", K::CullDistance, C::CullDistance, D::Floats, {Plain, Distance, Distance, No, No}},
  {"SV_PrimitiveID", K::PrimitiveID, C::PrimitiveID, D::UInt, {No, No, Generated, No, No}},
  {"SV_IsFrontFace", K::IsFrontFace, C::IsFrontFace, D::UInt, {No, No, Generated, No, No}},
  {"SV_SampleIndex", K::SampleIndex, C::SampleIndex, D::UInt, {No, No, Shadow, No, No}, 0, opcodes::SampleIndex},
  {"SV_Coverage", K::Coverage, C::Coverage, D::UInt, {No, No, Operation, Loose, No}, 0, opcodes::Coverage},
  {"SV_InnerCoverage", K::InnerCoverage, C::InnerCoverage, D::UInt, {No, No, Operation, No, No}, 0, opcodes::InnerCoverage},
  {"SV_Target", K::Target, C::Target, D::Any, {No, No, No, Target, No}},
  {"SV_Depth", K::Depth, C::Depth, D::Float, {No, No, No, Loose, No}},
  {"SV_DepthLessEqual", K::DepthLessEqual, C::DepthLE, D::Float, {No, No, No, Loose, No}},
  {"SV_DepthGreaterEqual", K::DepthGreaterEqual, C::DepthGE, D::Float, {No, No, No, Loose, No}},
  {"SV_StencilRef", K::StencilRef, C::StencilRef, D::UInt, {No, No, No, Loose, No}},
  {"SV_ViewID", K::ViewID, C::Undefined, D::UInt, {Operation, No, Operation, No, No}, 1, opcodes::ViewID},
  {"SV_Barycentrics", K::Barycentrics, C::Barycentrics, D::Float3, {No, No, Loose, No, No}, 1},
  {"SV_ShadingRate", K::ShadingRate, C::ShadingRate, D::UInt, {No, System, System, No, No}, 4},
  {"SV_StartVertexLocation", K::Invalid, C::Undefined, D::UInt, {Operation, No, No, No, No}, 8, opcodes::StartVertexLocation},
  {"SV_StartInstanceLocation", K::Invalid, C::Undefined, D::UInt, {Operation, No, No, No, No}, 8, opcodes::StartInstanceLocation},
  // Clang reads these four itself.
  {"SV_DispatchThreadID", K::DispatchThreadID, C::Undefined, D::UInts, {No, No, No, No, Operation}},
  {"SV_GroupID", K::GroupID, C::Undefined, D::UInts, {No, No, No, No, Operation}},
  {"SV_GroupThreadID", K::GroupThreadID, C::Undefined, D::UInts, {No, No, No, No, Operation}},
  {"SV_GroupIndex", K::GroupIndex, C::Undefined, D::UInt, {No, No, No, No, Operation}},
};
// clang-format on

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

Role roleOf(const SignatureElement &E, Place Where) {
  const SystemValue *Value = findSystemValue(E.Name);
  return Value ? Value->role(Where) : Plain;
}

} // namespace dxstep
