// Ray queries are declared so that an engine's headers parse. Unsupported.cpp
// refuses an entry point that reaches one of their methods.

#pragma clang system_header

namespace hlsl {

// It can be declared, copied and taken from a heap, and nothing can read it.
typedef ByteAddressBuffer RaytracingAccelerationStructure;

struct RayDesc {
  float3 Origin;
  float TMin;
  float3 Direction;
  float TMax;
};

struct BuiltInTriangleIntersectionAttributes {
  float2 barycentrics;
};

typedef uint RAY_FLAG, COMMITTED_STATUS, CANDIDATE_TYPE;

static const uint RAY_FLAG_NONE = 0, RAY_FLAG_FORCE_OPAQUE = 0x1,
  RAY_FLAG_FORCE_NON_OPAQUE = 0x2, RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 0x4,
  RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 0x8, RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 0x10,
  RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 0x20, RAY_FLAG_CULL_OPAQUE = 0x40,
  RAY_FLAG_CULL_NON_OPAQUE = 0x80, RAY_FLAG_SKIP_TRIANGLES = 0x100,
  RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200,
  COMMITTED_NOTHING = 0, COMMITTED_TRIANGLE_HIT = 1, COMMITTED_PROCEDURAL_PRIMITIVE_HIT = 2,
  CANDIDATE_NON_OPAQUE_TRIANGLE = 0, CANDIDATE_PROCEDURAL_PRIMITIVE = 1,
  HIT_KIND_TRIANGLE_FRONT_FACE = 0xfe, HIT_KIND_TRIANGLE_BACK_FACE = 0xff;

#define _DX_HIT(Kind)                                                          \
  uint Kind##InstanceIndex(), Kind##InstanceID(), Kind##GeometryIndex(),       \
      Kind##PrimitiveIndex(), Kind##InstanceContributionToHitGroupIndex();     \
  float3 Kind##ObjectRayOrigin(), Kind##ObjectRayDirection();                  \
  float3x4 Kind##ObjectToWorld3x4(), Kind##WorldToObject3x4();                 \
  float4x3 Kind##ObjectToWorld4x3(), Kind##WorldToObject4x3();                 \
  float2 Kind##TriangleBarycentrics();                                         \
  bool Kind##TriangleFrontFace();

template <uint Flags, uint QueryFlags = 0> struct RayQuery {
  void TraceRayInline(RaytracingAccelerationStructure, uint, uint, RayDesc);
  void Abort(), CommitNonOpaqueTriangleHit(), CommitProceduralPrimitiveHit(float);
  bool Proceed(), CandidateProceduralPrimitiveNonOpaque();
  uint CandidateType(), CommittedStatus(), RayFlags();
  float RayTMin(), CandidateTriangleRayT(), CommittedRayT();
  float3 WorldRayOrigin(), WorldRayDirection();
  _DX_HIT(Candidate)
  _DX_HIT(Committed)
};

#undef _DX_HIT

} // namespace hlsl
