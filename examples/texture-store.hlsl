// Stock LLVM 23 cannot write to a texture. The run
// is repeated with dxstep's own steps, marked as such.
RWTexture2D<float4> Canvas : register(u0);

[numthreads(8, 8, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  Canvas[id.xy] = float4((float2)id.xy / 8, 0, 1);
}
