// Sampling takes two handles: the texture's
// and the sampler's.
Texture2D<float4> Photo : register(t0);
SamplerState Smooth : register(s0);
RWBuffer<float4> Strip : register(u0);

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
  float2 uv = float2((float)i / 64, 0.5);
  Strip[i] = Photo.SampleLevel(Smooth, uv, 2);
}
