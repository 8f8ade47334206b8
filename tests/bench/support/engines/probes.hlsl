// Traces rays from each light probe, and keeps what they see in a texture.
#include "scene.hlsli"

RaytracingAccelerationStructure World : register(t3);
StructuredBuffer<float4> Probes : register(t4);
RWTexture2D<float4> Seen : register(u0);
RWByteAddressBuffer Misses : register(u1);

float3 spiral(uint ray) {
  float height = 1 - (2 * ray + 1) / 64.0, turn = 2.39996 * (ray + Frame);
  return float3(float2(cos(turn), sin(turn)) * sqrt(1 - height * height), height);
}

[numthreads(64, 1, 1)]
void main(uint probe : SV_GroupID, uint ray : SV_GroupIndex) {
  RayDesc path = {Probes[probe].xyz, 0.01, spiral(ray), Probes[probe].w};
  RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
  query.TraceRayInline(World, RAY_FLAG_NONE, 0xff, path);
  query.Proceed();
  float3 color = 0;
  if (query.CommittedStatus() == COMMITTED_TRIANGLE_HIT) {
    StructuredBuffer<float3> normals = ResourceDescriptorHeap[query.CommittedInstanceID()];
    float3 place = path.Origin + path.Direction * query.CommittedRayT();
    float3 normal = mul(query.CommittedObjectToWorld3x4(), float4(normals[query.CommittedPrimitiveIndex()], 0));
    color = shade70(Lobes[probe], place, normal, -path.Direction);
    for (uint i = 0; i < LightCount; ++i)
      color += shadeLight(Lights[i], place, normal);
  } else {
    Misses.InterlockedAdd(probe * 4, 1);
  }
  Seen[uint2(ray, probe)] = lerp(Seen[uint2(ray, probe)], float4(color, EDIT), 0.05);
}
