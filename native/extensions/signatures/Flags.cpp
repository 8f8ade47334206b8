// DXC's rules: some flags follow from an element of a signature, used or not,
// and some from the operation that reads a system value.

#include "extensions/signatures/Flags.h"
#include "extensions/signatures/Lowering.h"
#include "extensions/signatures/SystemValues.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace dxstep {

using Flags = SmallVector<ImpliedFlag, 2>;

static Flags flagsOfRead(const SystemValue &Value) {
  if (Value.Kind == SemanticKind::InnerCoverage)
    return {{"InnerCoverage", 10, "SV_InnerCoverage is read"}};
  if (Value.Kind == SemanticKind::ViewID)
    return {{"ViewID", 21, "SV_ViewID is read"}};
  if (Value.Name.starts_with("SV_Start"))
    return {{"ExtendedCommandInfo", 38,
             "SV_StartVertexLocation or SV_StartInstanceLocation is read"}};
  return {};
}

static Flags flagsOfEntry(const Function &Entry) {
  Flags Found;
  if (Entry.hasFnAttribute(EarlyDepthStencilAttribute))
    Found.push_back({"ForceEarlyDepthStencil", 3,
                     "the entry point is [earlydepthstencil]"});
  Signatures S =
      expectedToOptional(readSignatures(Entry.getMetadata(PendingSignatures)))
          .value_or(Signatures());
  using enum SemanticKind;
  if (hasKind(S.Outputs, {RenderTargetArrayIndex, ViewPortArrayIndex}))
    Found.push_back({"ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer", 9,
                     "a vertex shader has SV_RenderTargetArrayIndex or "
                     "SV_ViewportArrayIndex as an output"});
  if (hasKind(S.Outputs, {StencilRef}))
    Found.push_back({"StencilRef", 11, "SV_StencilRef is an output"});
  if (hasKind(S.Inputs, {Barycentrics}))
    Found.push_back({"Barycentrics", 22, "SV_Barycentrics is an input"});
  if (hasKind(S.Inputs, {ShadingRate}) || hasKind(S.Outputs, {ShadingRate}))
    Found.push_back({"ShadingRate", 24, "SV_ShadingRate is in a signature"});
  return Found;
}

Flags signatureFlags(const Instruction &I) {
  if (isa<ReturnInst>(I))
    return flagsOfEntry(*I.getFunction());
  const auto *Call = dyn_cast<CallInst>(&I);
  const SystemValue *Value = Call ? systemValueReadBy(*Call) : nullptr;
  return Value ? flagsOfRead(*Value) : Flags();
}

} // namespace dxstep
