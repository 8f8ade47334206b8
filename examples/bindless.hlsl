// Two ways to reach a resource.
struct Material {
  float4 Tint;
  uint Photo;
};

// Bound: each has a register.
cbuffer Draw : register(b0) {
  uint MaterialIndex;
};
RWStructuredBuffer<float4> Screen
    : register(u0);

[RootSignature(
  "CBV(b0), UAV(u0), RootFlags("
  "CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED|"
  "SAMPLER_HEAP_DIRECTLY_INDEXED)")]
[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  // Bindless: each index is only data.
  ConstantBuffer<Material> material =
    ResourceDescriptorHeap[MaterialIndex];
  Texture2D<float4> photo =
    ResourceDescriptorHeap[material.Photo];
  SamplerState smooth =
    SamplerDescriptorHeap[0];
  float2 uv = float(id) / 4;
  Screen[id] = material.Tint *
    photo.SampleLevel(smooth, uv, 0);
}
