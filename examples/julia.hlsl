cbuffer View {
  float2 Resolution;
  float Zoom;
  uint Iterations;
};
RWTexture2D<float4> Image;

[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID) {
  float2 z = ((float2(id) + 0.5) / Resolution - 0.5) * 2.9 / Zoom;
  float nearest = 4;
  uint n = 0;
  for (; n < Iterations && dot(z, z) < 16; n++) {
    z = float2(z.x * z.x - z.y * z.y - 0.4, 2 * z.x * z.y + 0.6);
    nearest = min(nearest, dot(z, z));
  }
  // A point is blue if it escapes late, and gold if it comes near 0.
  float late = float(n) + 1 - log2(max(log2(dot(z, z)), 1));
  float3 color = float3(0.2, 0.45, 1) * sqrt(saturate(late / 32));
  if (n == Iterations)
    color = float3(1.6, 0.9, 0.35) * exp(-9 * sqrt(nearest)) + 0.08;
  Image[id] = float4(color, 1);
}
