// Culls the lights of a tile in groupshared memory, and shades its pixels with those that are left.
#include "scene.hlsli"

StructuredBuffer<float4> Places : register(t3);
StructuredBuffer<float4> Normals : register(t4);
RWStructuredBuffer<float4> Picture : register(u0);

groupshared uint Kept[64];

bool touches(Light light) {
  float nearest = light.reach;
  [unroll] for (uint side = 0; side < 4; ++side)
    nearest = min(nearest, dot(Planes[side].xyz, light.place) + Planes[side].w);
  return nearest > -light.reach;
}

[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  uint mask = 0;
  for (uint bit = 0; bit < 32 && bit * 64 + lane < LightCount; ++bit)
    if (touches(Lights[bit * 64 + lane]))
      mask |= 1u << bit;
  Kept[lane] = mask;
  GroupMemoryBarrierWithGroupSync();

  uint at = pixel.y * Screen.x + pixel.x;
  float3 place = Places[at].xyz, normal = normalize(Normals[at].xyz);
  float3 color = shade3(Lobes[0], place, normal, float3(0, 1, 0));
  for (uint word = 0; word < 64; ++word)
    for (uint left = Kept[word]; left != 0; left &= left - 1)
      color += shadeLight(Lights[firstbitlow(left) * 64 + word], place, normal);
  Picture[at] = float4(color * Exposure, EDIT);
}
