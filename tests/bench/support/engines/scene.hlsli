#pragma once

struct Light {
  float3 place;
  float reach;
  float3 color;
  uint lobe;
};

cbuffer View : register(b0) {
  float4 Planes[4];
  float3 Eye;
  uint LightCount;
  uint2 Screen;
  float Exposure;
  uint Frame;
};

StructuredBuffer<Light> Lights : register(t0);
StructuredBuffer<float4> Blockers : register(t1);
StructuredBuffer<uint4> Lobes : register(t2);

#include "lobes.hlsli"

float3 shadeLight(Light light, float3 place, float3 normal) {
  float3 toLight = light.place - place;
  float fade = saturate(1 - dot(toLight, toLight) / (light.reach * light.reach));
  uint4 bits = Lobes[light.lobe];
  float3 way = normalize(toLight);
  float3 sum = shade0(bits, place, normal, way) + shade1(bits.yzwx, place, normal, way);
  if (light.lobe > 7)
    sum += shade2(bits.zwxy, place, normal, way);
  return sum * light.color * fade;
}
