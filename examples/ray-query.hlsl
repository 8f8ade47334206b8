// Any shader can trace a ray by itself.
RaytracingAccelerationStructure Scene
    : register(t0);
RWStructuredBuffer<float> Distances
    : register(u0);

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  RayDesc ray = {float3(id, 0, 0), 0,
                 float3(0, 0, 1), 100};
  RayQuery<RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES>
    query;
  query.TraceRayInline(Scene, 0, 0xff, ray);
  // Each turn offers a triangle that is
  // not opaque.
  while (query.Proceed())
    if (query.CandidateTriangleFrontFace())
      query.CommitNonOpaqueTriangleHit();
  Distances[id] = query.CommittedRayT();
}
