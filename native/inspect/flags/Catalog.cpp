// What each flag means.

#include "inspect/flags/Flags.h"

using namespace dxstep;

FlagNote dxstep::describeFlag(Flag F) {
  switch (F) {
  case Flag::DisableOptimizations:
    return {"Asks the driver not to optimize the shader.", nullptr,
            "-Od is given"};
  case Flag::DisableMathRefactoring:
    return {"The driver may not reorder floating-point arithmetic.", nullptr,
            "it converts older bytecode that asks for it"};
  case Flag::Doubles:
    return {"The shader computes with 64-bit floats.",
            "D3D12_OPTIONS.DoublePrecisionFloatShaderOps",
            "a scalar result or operand is a double"};
  case Flag::ForceEarlyDepthStencil:
    return {"Depth and stencil are tested before the pixel shader runs.",
            nullptr, "the pixel shader has [earlydepthstencil]"};
  case Flag::EnableRawAndStructuredBuffers:
    return {"The shader binds a byte-address or structured buffer.", nullptr,
            "any SRV or UAV is a raw or structured buffer"};
  case Flag::LowPrecisionPresent:
    return {"The shader has 16-bit values.", nullptr,
            "a scalar result or operand is half or i16"};
  case Flag::MinimumPrecision:
    return {"16-bit values are a lower bound: the driver may use 32 bits.",
            "D3D12_OPTIONS.MinPrecisionSupport",
            "there is a 16-bit value and no -enable-16bit-types"};
  case Flag::NativeLowPrecision:
    return {"16-bit values are exactly 16 bits wide.",
            "D3D12_OPTIONS4.Native16BitShaderOpsSupported",
            "there is a 16-bit value under -enable-16bit-types"};
  case Flag::DX11_1_DoubleExtensions:
    return {"The shader divides doubles, fuses a multiply and add on them, or "
            "converts between them and integers.",
            "D3D11_OPTIONS.ExtendedDoublesShaderInstructions",
            "a division, fma or integer conversion is itself on a double"};
  case Flag::DX11_1_ShaderExtensions:
    return {"The shader calls msad4.", "D3D11_OPTIONS.SAD4ShaderInstructions",
            "there is an Msad operation"};
  case Flag::AllResourcesBound:
    return {"Promises that every resource is bound whenever the shader runs.",
            nullptr, "-all-resources-bound is given"};
  case Flag::ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer:
    return {"A stage before the geometry shader picks the viewport or the "
            "render target's slice.",
            "D3D12_OPTIONS.VPAndRTArrayIndexFromAnyShaderFeedingRasterizer"
            "SupportedWithoutGSEmulation",
            "either index is an output of a vertex, hull or domain shader, or "
            "an input of a hull, domain or geometry shader"};
  case Flag::InnerCoverage:
    return {"The pixel shader asks whether its pixel is wholly covered.",
            "D3D12_OPTIONS.ConservativeRasterizationTier 3",
            "SV_InnerCoverage is used"};
  case Flag::StencilRef:
    return {"The pixel shader writes the stencil reference value.",
            "D3D12_OPTIONS.PSSpecifiedStencilRefSupported",
            "a pixel shader writes SV_StencilRef"};
  case Flag::TiledResources:
    return {"The shader asks whether an access hit mapped memory, or clamps "
            "the level of detail to stay in it.",
            "D3D12_OPTIONS.TiledResourcesTier 2",
            "CheckAccessFullyMapped is called or, from validator 1.8, a sample "
            "has a clamp on its level of detail"};
  case Flag::TypedUAVLoadAdditionalFormats:
    return {"The shader loads from a typed UAV with more than one component.",
            "D3D12_OPTIONS.TypedUAVLoadAdditionalFormats",
            "a buffer or texture load reads a typed UAV of two or more "
            "components"};
  case Flag::LEVEL9ComparisonFiltering:
    return {"Comparison sampling on Direct3D 9 hardware.",
            "D3D9_SHADOW_SUPPORT", "it converts older bytecode that has it"};
  case Flag::Max64UAVs:
    return {"The shader takes more than 8 UAV slots.",
            "Feature level 11_1, or D3D12_OPTIONS.ResourceBindingTier 2",
            "the UAV ranges hold more than 8 registers"};
  case Flag::UAVsAtEveryStage:
    return {"A stage other than pixel and compute has a UAV.",
            "Feature level 11_1",
            "a vertex, hull, domain or geometry shader has a UAV (before "
            "validator 1.8: any but a compute or pixel shader)"};
  case Flag::ComputeShadersPlusRawAndStructuredBuffers:
    return {"A compute shader of model 4 has raw or structured buffers.",
            "D3D10_X_HARDWARE_OPTIONS",
            "the shader model is 4, so never for DXIL"};
  case Flag::ROVs:
    return {"Overlapping pixels access a UAV in the order of their primitives.",
            "D3D12_OPTIONS.ROVsSupported", "any UAV is rasterizer ordered"};
  case Flag::WaveOps:
    return {"Lanes of a wave or quad exchange values.",
            "D3D12_OPTIONS1.WaveOps", "there is any wave or quad operation"};
  case Flag::Int64Ops:
    return {"The shader computes with 64-bit integers.",
            "D3D12_OPTIONS1.Int64ShaderOps",
            "a scalar result or operand is an i64"};
  case Flag::ViewID:
    return {"The shader reads which view it renders.",
            "D3D12_OPTIONS3.ViewInstancingTier", "SV_ViewID is read"};
  case Flag::Barycentrics:
    return {"The pixel shader reads barycentric weights or a vertex's values.",
            "D3D12_OPTIONS3.BarycentricsSupported",
            "SV_Barycentrics or GetAttributeAtVertex is used"};
  case Flag::NativeLowPrecisionMode:
    return {"16-bit types, if there are any, are exact and not a minimum.",
            nullptr, "-enable-16bit-types is given"};
  case Flag::ShadingRate:
    return {"The shader reads or sets the shading rate.",
            "D3D12_OPTIONS6.VariableShadingRateTier 2",
            "SV_ShadingRate is an input or an output"};
  case Flag::Raytracing_Tier_1_1:
    return {"The shader traces rays inline, or reads the geometry's index.",
            "D3D12_OPTIONS5.RaytracingTier 1.1",
            "a RayQuery or GeometryIndex is used"};
  case Flag::SamplerFeedback:
    return {"The shader records which texels a sample would need.",
            "D3D12_OPTIONS7.SamplerFeedbackTier",
            "feedback is written, from validator 1.9"};
  case Flag::AtomicInt64OnTypedResource:
    return {"The shader has 64-bit atomics on a typed buffer or a texture.",
            "D3D12_OPTIONS9.AtomicInt64OnTypedResourceSupported",
            "an i64 atomic operation is on a typed resource"};
  case Flag::AtomicInt64OnGroupShared:
    return {"The shader has 64-bit atomics on groupshared memory.",
            "D3D12_OPTIONS9.AtomicInt64OnGroupSharedSupported",
            "an atomicrmw or cmpxchg is on an i64"};
  case Flag::DerivativesInMeshAndAmpShaders:
    return {"A mesh or amplification shader takes derivatives.",
            "D3D12_OPTIONS9.DerivativesInMeshAndAmplificationShadersSupported",
            "such a shader takes a derivative, or samples with one"};
  case Flag::ResourceDescriptorHeapIndexing:
    return {"The shader takes resources straight from the descriptor heap.",
            "D3D12_OPTIONS.ResourceBindingTier 3",
            "ResourceDescriptorHeap is indexed"};
  case Flag::SamplerDescriptorHeapIndexing:
    return {"The shader takes samplers straight from the descriptor heap.",
            "D3D12_OPTIONS.ResourceBindingTier 3",
            "SamplerDescriptorHeap is indexed"};
  case Flag::AtomicInt64OnHeapResource:
    return {"The shader has 64-bit atomics on a resource from the heap.",
            "D3D12_OPTIONS11.AtomicInt64OnDescriptorHeapResourceSupported",
            "an i64 atomic operation is on a handle that is not a bound UAV"};
  case Flag::ResMayNotAlias:
    return {"Promises that no two UAVs share memory.", nullptr,
            "a UAV is used, from DXIL 1.7, without -res-may-alias"};
  case Flag::AdvancedTextureOps:
    return {"The shader uses texture operations of shader model 6.7.",
            "D3D12_OPTIONS14.AdvancedTextureOpsSupported",
            "a texture offset is not a constant, or SampleCmpLevel, GatherRaw "
            "or a store to one sample is used"};
  case Flag::WriteableMSAATextures:
    return {"The shader has a multisampled UAV.",
            "D3D12_OPTIONS14.WriteableMSAATexturesSupported",
            "a multisampled UAV is used"};
  case Flag::SampleCmpWithGradientOrBias:
    return {"A comparison sample has a gradient or a bias.",
            "D3D12_OPTIONS21.SampleCmpGradientAndBiasSupported",
            "SampleCmpGrad or SampleCmpBias is used"};
  case Flag::ExtendedCommandInfo:
    return {"The vertex shader reads where its draw call starts.",
            "D3D12_OPTIONS21.ExtendedCommandInfoSupported",
            "SV_StartVertexLocation or SV_StartInstanceLocation is read"};
  case Flag::RESERVED:
  case Flag::NextUnusedBit:
    break;
  }
  return {"This bit has no meaning yet.", nullptr, "it is given a meaning"};
}
