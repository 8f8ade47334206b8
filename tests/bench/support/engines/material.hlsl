// A bindless material, lit by every light.
#include "scene.hlsli"

struct Material {
  uint albedo, bumps, glow, lobe;
  float4 tint;
};

struct Fragment {
  float4 position : SV_Position;
  float3 place : PLACE;
  float3 normal : NORMAL;
  float4 tangent : TANGENT;
  float2 uv : TEXCOORD;
  nointerpolation uint material : MATERIAL;
};

StructuredBuffer<Material> Materials : register(t3);
SamplerState Smooth : register(s0);

float4 look(uint index, float2 uv) {
  Texture2D<float4> map = ResourceDescriptorHeap[NonUniformResourceIndex(index)];
  return map.Sample(Smooth, uv);
}

float4 main(Fragment f) : SV_Target {
  Material m = Materials[f.material];
  float4 albedo = look(m.albedo, f.uv) * m.tint;
  clip(albedo.a - 0.5);
  float3x3 frame = float3x3(f.tangent.xyz, cross(f.normal, f.tangent.xyz) * f.tangent.w, f.normal);
  float3 normal = normalize(mul(look(m.bumps, f.uv).xyz * 2 - 1, frame));
  float3 color = look(m.glow, f.uv).rgb + shade40(Lobes[m.lobe], f.place, normal, normal);
  for (uint i = 0; i < LightCount; ++i)
    color += shadeLight(Lights[i], f.place, normal) * albedo.rgb;
  return float4(color * Exposure, EDIT);
}
