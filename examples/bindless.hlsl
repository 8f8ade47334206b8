// Two ways to reach a resource. Draw and Screen are bound to registers. The
// rest comes from the descriptor heaps, at indices that are only data.
struct Material {
  float4 Tint;
  uint Photo;
};

cbuffer Draw : register(b0) { uint MaterialIndex; };
RWStructuredBuffer<float4> Screen : register(u0);

[RootSignature("RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED | SAMPLER_HEAP_DIRECTLY_INDEXED),"
               "CBV(b0), UAV(u0)")]
[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  ConstantBuffer<Material> material = ResourceDescriptorHeap[MaterialIndex];
  Texture2D<float4> photo = ResourceDescriptorHeap[material.Photo];
  SamplerState smooth = SamplerDescriptorHeap[0];
  Screen[id] = photo.SampleLevel(smooth, id / 4.0, 0) * material.Tint;
}
