// The types and intrinsics of ray tracing, and ray queries.

namespace hlsl {

// To Clang and LLVM it is a texture. Scenes.cpp gives it its kind in the end.
typedef __AccelerationStructure<int> RaytracingAccelerationStructure;

struct RayDesc {
  float3 Origin;
  float TMin;
  float3 Direction;
  float TMax;
};

struct BuiltInTriangleIntersectionAttributes {
  float2 barycentrics;
};

typedef uint RAY_FLAG, RAYQUERY_FLAG, COMMITTED_STATUS, CANDIDATE_TYPE;

static const uint RAY_FLAG_NONE = 0, RAY_FLAG_FORCE_OPAQUE = 0x1,
  RAY_FLAG_FORCE_NON_OPAQUE = 0x2, RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 0x4,
  RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 0x8, RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 0x10,
  RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 0x20, RAY_FLAG_CULL_OPAQUE = 0x40,
  RAY_FLAG_CULL_NON_OPAQUE = 0x80, RAY_FLAG_SKIP_TRIANGLES = 0x100,
  RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200, RAYQUERY_FLAG_NONE = 0,
  COMMITTED_NOTHING = 0, COMMITTED_TRIANGLE_HIT = 1, COMMITTED_PROCEDURAL_PRIMITIVE_HIT = 2,
  CANDIDATE_NON_OPAQUE_TRIANGLE = 0, CANDIDATE_PROCEDURAL_PRIMITIVE = 1,
  HIT_KIND_NONE = 0, HIT_KIND_TRIANGLE_FRONT_FACE = 0xfe, HIT_KIND_TRIANGLE_BACK_FACE = 0xff,
  // The misspellings are DXC's.
  STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS = 1,
  STATE_OBJECT_FLAG_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS = 1,
  STATE_OBJECT_FLAGS_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS = 2,
  STATE_OBJECT_FLAG_ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS = 2,
  STATE_OBJECT_FLAG_ALLOW_STATE_OBJECT_ADDITIONS = 4, RAYTRACING_PIPELINE_FLAG_NONE = 0,
  RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES = 0x100,
  RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200;

namespace __dxstep {
template <typename, typename> struct MethodsNone {};

// Reads a query's handle. Queries.cpp learns from it which flags go with the type.
// `Flags` makes each call type-dependent. Clang cannot instantiate a vector of other calls.
template <uint Flags, typename Address> uint query(Address handle, uint flags) __asm("dxstep.query");

// As `operation`, for one whose last operand is the address of a variable.
template <typename Result, typename... Operands>
Result exchange(uint opcode, Operands...) __asm("dxstep.exchange");
} // namespace __dxstep

#define GET(Type, ...) __dxstep::operation<Type>(__VA_ARGS__)
#define SCALAR(Type, Name, ...) inline Type Name() { return GET(Type, __VA_ARGS__); }
#define VECTOR(Type, Name, ...)                                                \
  inline Type##3 Name() {                                                      \
    return Type##3(GET(Type, __VA_ARGS__, 0), GET(Type, __VA_ARGS__, 1),       \
                   GET(Type, __VA_ARGS__, 2));                                 \
  }
#define ROW(...)                                                               \
  GET(float, __VA_ARGS__, 0), GET(float, __VA_ARGS__, 1),                      \
      GET(float, __VA_ARGS__, 2), GET(float, __VA_ARGS__, 3)
#define COLUMN(column, ...)                                                    \
  GET(float, __VA_ARGS__, 0, column), GET(float, __VA_ARGS__, 1, column),      \
      GET(float, __VA_ARGS__, 2, column)
#define MATRIX(Name, ...)                                                      \
  inline float3x4 Name##3x4() {                                                \
    return float3x4(ROW(__VA_ARGS__, 0), ROW(__VA_ARGS__, 1), ROW(__VA_ARGS__, 2)); \
  }                                                                            \
  inline float4x3 Name##4x3() {                                                \
    return float4x3(COLUMN(0, __VA_ARGS__), COLUMN(1, __VA_ARGS__),            \
                    COLUMN(2, __VA_ARGS__), COLUMN(3, __VA_ARGS__));           \
  }
#define RAY ray.Origin, ray.TMin, ray.Direction, ray.TMax
#define OF_NUMBERS(T)                                                          \
  template <typename T, typename = __detail::enable_if_t<                      \
                            __is_class(T) && !__builtin_hlsl_is_intangible(T), int> >

SCALAR(uint, InstanceID, 141)
SCALAR(uint, InstanceIndex, 142)
SCALAR(uint, HitKind, 143)
SCALAR(uint, RayFlags, 144)
VECTOR(uint, DispatchRaysIndex, 145)
VECTOR(uint, DispatchRaysDimensions, 146)
VECTOR(float, WorldRayOrigin, 147)
VECTOR(float, WorldRayDirection, 148)
VECTOR(float, ObjectRayOrigin, 149)
VECTOR(float, ObjectRayDirection, 150)
MATRIX(ObjectToWorld, 151)
MATRIX(WorldToObject, 152)
SCALAR(float, RayTMin, 153)
SCALAR(float, RayTCurrent, 154)
SCALAR(uint, PrimitiveIndex, 161)
SCALAR(uint, GeometryIndex, 213)

inline float3x4 ObjectToWorld() { return ObjectToWorld3x4(); }
inline float3x4 WorldToObject() { return WorldToObject3x4(); }

inline void IgnoreHit() { GET(void, 155); __builtin_unreachable(); }
inline void AcceptHitAndEndSearch() { GET(void, 156); __builtin_unreachable(); }

// Each passes on a variable of its own, whose type Payloads.cpp can see.
OF_NUMBERS(T)
void TraceRay(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroupOffset,
              uint hitGroupStride, uint missIndex, RayDesc ray, inout T given) {
  T payload = given;
  __dxstep::exchange<void>(157, scene.__handle, flags, mask, hitGroupOffset, hitGroupStride,
                           missIndex, RAY, __builtin_addressof(payload));
  given = payload;
}
OF_NUMBERS(T) bool ReportHit(float t, uint kind, T given) {
  T attributes = given;
  return __dxstep::exchange<bool>(158, t, kind, __builtin_addressof(attributes));
}
OF_NUMBERS(T) void CallShader(uint index, inout T given) {
  T parameter = given;
  __dxstep::exchange<void>(159, index, __builtin_addressof(parameter));
  given = parameter;
}

#define QUERY __dxstep::query<Flags>(__builtin_addressof(__handle), Flags)
#define HIT(Kind, toWorld, toObject, frontFace, barycentrics, first, contribution) \
  MATRIX(Kind##ObjectToWorld, toWorld, QUERY)                                  \
  MATRIX(Kind##WorldToObject, toObject, QUERY)                                 \
  SCALAR(bool, Kind##TriangleFrontFace, frontFace, QUERY)                      \
  float2 Kind##TriangleBarycentrics() {                                        \
    return float2(GET(float, barycentrics, QUERY, 0), GET(float, barycentrics, QUERY, 1)); \
  }                                                                            \
  SCALAR(uint, Kind##InstanceIndex, first, QUERY)                              \
  SCALAR(uint, Kind##InstanceID, first + 1, QUERY)                             \
  SCALAR(uint, Kind##GeometryIndex, first + 2, QUERY)                          \
  SCALAR(uint, Kind##PrimitiveIndex, first + 3, QUERY)                         \
  VECTOR(float, Kind##ObjectRayOrigin, first + 4, QUERY)                       \
  VECTOR(float, Kind##ObjectRayDirection, first + 5, QUERY)                    \
  SCALAR(uint, Kind##InstanceContributionToHitGroupIndex, contribution, QUERY)

template <uint Flags, uint QueryFlags = 0> struct RayQuery {
  static_assert(QueryFlags == 0, "features of shader model 6.9 are not supported yet ('RAYQUERY_FLAG')");
  uint __handle;

  // Stands for `RayQuery<Flags>()`.
  static RayQuery __make() {
    RayQuery query;
    return query;
  }

  void TraceRayInline(RaytracingAccelerationStructure scene, uint flags, uint mask, RayDesc ray) {
    GET(void, 179, QUERY, scene.__handle, flags, mask, RAY);
  }
  SCALAR(bool, Proceed, 180, QUERY)
  SCALAR(void, Abort, 181, QUERY)
  SCALAR(void, CommitNonOpaqueTriangleHit, 182, QUERY)
  void CommitProceduralPrimitiveHit(float t) { GET(void, 183, QUERY, t); }
  SCALAR(uint, CommittedStatus, 184, QUERY)
  SCALAR(uint, CandidateType, 185, QUERY)
  SCALAR(bool, CandidateProceduralPrimitiveNonOpaque, 190, QUERY)
  SCALAR(uint, RayFlags, 195, QUERY)
  VECTOR(float, WorldRayOrigin, 196, QUERY)
  VECTOR(float, WorldRayDirection, 197, QUERY)
  SCALAR(float, RayTMin, 198, QUERY)
  SCALAR(float, CandidateTriangleRayT, 199, QUERY)
  SCALAR(float, CommittedRayT, 200, QUERY)
  HIT(Candidate, 186, 187, 191, 193, 201, 214)
  HIT(Committed, 188, 189, 192, 194, 207, 215)
};

#undef GET
#undef SCALAR
#undef VECTOR
#undef ROW
#undef COLUMN
#undef MATRIX
#undef RAY
#undef OF_NUMBERS
#undef QUERY
#undef HIT

} // namespace hlsl
