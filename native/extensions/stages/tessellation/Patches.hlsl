// Patches, and the intrinsics that work out tessellation factors.

#pragma clang system_header

namespace hlsl {

#define _DX_PATCH(Name)                                                        \
  template <typename T, int Count> struct Name {                               \
    static_assert(Count >= 1 && Count <= 32, "a patch has 1 to 32 control points"); \
    static const uint Length = Count;                                          \
    T __points[Count];                                                         \
    T operator[](uint index) const { return __points[index]; }                 \
  };
_DX_PATCH(InputPatch)
_DX_PATCH(OutputPatch)
#undef _DX_PATCH

namespace __dxstep {

// The wrapper of the patch constant function sets it, by DXIL's numbers.
static uint partitioning;
enum { Integer = 1, Pow2, FractionalOdd, FractionalEven };

template <typename T> T clampFactor(T factor) {
  return min(max(factor, (T)(partitioning == FractionalEven ? 2.0f : 1.0f)),
             (T)(partitioning == FractionalOdd ? 63.0f : 64.0f));
}

template <typename T> T roundFactor(T factor) {
  if (partitioning == Integer)
    return ceil(factor);
  // A mantissa that is not zero carries into the exponent.
  return partitioning == Pow2 ? asfloat((asuint(factor) + 0x7fffffu) & 0x7f800000u) : factor;
}

// With odd spacing, an inside below 3 follows the edges and ignores its scale.
template <typename T> T insideFactor(T scaled, T unscaled) {
  const T inside = clampFactor(scaled);
  if (partitioning != FractionalOdd)
    return inside;
  return select(inside < (T)3.0f, min(clampFactor(unscaled), (T)3.0f), inside);
}

inline float2 pairsAvg(float4 e) { return (e.xz + e.yw) * 0.5f; }
inline float2 pairsMax(float4 e) { return max(e.xz, e.yw); }
inline float2 pairsMin(float4 e) { return min(e.xz, e.yw); }
inline float edgesAvg(float3 e) { return (e.x + e.y + e.z) * (1.0f / 3.0f); }
inline float edgesMax(float3 e) { return max(max(e.x, e.y), e.z); }
inline float edgesMin(float3 e) { return min(min(e.x, e.y), e.z); }
inline float edgesAvg(float4 e) { return (e.x + e.y + (e.z + e.w)) * 0.25f; }
inline float edgesMax(float4 e) { return max(edgesMax(e.xyz), e.w); }
inline float edgesMin(float4 e) { return min(edgesMin(e.xyz), e.w); }

} // namespace __dxstep

// These are templates so that they cost nothing until they are called.
template <typename = void>
void ProcessIsolineTessFactors(float detail, float density, out float roundedDetail,
                               out float roundedDensity) {
  roundedDetail = __dxstep::roundFactor(__dxstep::clampFactor(detail));
  roundedDensity = __dxstep::roundFactor(__dxstep::clampFactor(density));
}

#define _DX_INSIDE(Name, Edges, Inside, Scale, join, unscaledJoin)             \
  template <typename = void>                                                   \
  void Name(Edges raw, Scale scale, out Edges edges, out Inside rounded,       \
            out Inside unrounded) {                                            \
    edges = __dxstep::roundFactor(__dxstep::clampFactor(raw));                 \
    const Edges clean = max(raw, (Edges)1.0f);                                 \
    unrounded = __dxstep::insideFactor(__dxstep::join(clean) * saturate(scale), \
                                       __dxstep::unscaledJoin(clean));         \
    if (sizeof(Scale) > 4 && __dxstep::partitioning == __dxstep::FractionalOdd) { \
      const float2 both = (float2)unrounded;                                   \
      unrounded = (Inside)select(both < 3.0f, (float2)min(max(both.x, both.y), 3.0f), both); \
    }                                                                          \
    rounded = __dxstep::roundFactor(unrounded);                                \
  }
#define _DX_FACTORS(Op, Unscaled)                                              \
  _DX_INSIDE(ProcessTriTessFactors##Op, float3, float, float, edges##Op, edges##Unscaled) \
  _DX_INSIDE(ProcessQuadTessFactors##Op, float4, float2, float, edges##Op, edges##Unscaled) \
  _DX_INSIDE(Process2DQuadTessFactors##Op, float4, float2, float2, pairs##Op, pairs##Unscaled)
_DX_FACTORS(Avg, Avg)
_DX_FACTORS(Max, Max)
_DX_FACTORS(Min, Avg)
#undef _DX_FACTORS
#undef _DX_INSIDE

} // namespace hlsl
