// The intrinsics that Clang lacks and that DXIL has an operation for, other than
// those of waves and resources.

namespace hlsl {

typedef uint int8_t4_packed;
typedef uint uint8_t4_packed;

#define PACK(Name, mode)                                                       \
  template <typename E> uint Name(vector<E, 4> v) {                            \
    static_assert(__is_integral(E) && sizeof(E) <= 4,                          \
                  "only integers of 16 or 32 bits can be packed");             \
    return __dxstep::operation<uint>(220, mode, v.x, v.y, v.z, v.w);           \
  }                                                                            \
  inline uint Name(int4 v) { return Name<int>(v); }
PACK(pack_u8, 0)
PACK(pack_s8, 0)
PACK(pack_clamp_u8, 1)
PACK(pack_clamp_s8, 2)
#undef PACK

#define UNPACK(Name, Result, isSigned)                                         \
  inline Result Name(uint packed) {                                            \
    return __dxstep::operation<Result>(219, isSigned, packed);                 \
  }
UNPACK(unpack_u8u32, uint4, 0)
UNPACK(unpack_s8s32, int4, 1)
#ifdef __HLSL_ENABLE_16_BIT
UNPACK(unpack_u8u16, uint16_t4, 0)
UNPACK(unpack_s8s16, int16_t4, 1)
#endif
#undef UNPACK

// The reference is compared with the source's bytes from 0, 1, 2 and 3 on.
inline uint4 msad4(uint reference, uint2 source, uint4 sums) {
  const uint3 later = source.x >> uint3(8, 16, 24) | source.y << uint3(24, 16, 8);
  return uint4(__dxstep::operation<uint>(50, reference, source.x, sums.x),
               __dxstep::operation<uint>(50, reference, later.x, sums.y),
               __dxstep::operation<uint>(50, reference, later.y, sums.z),
               __dxstep::operation<uint>(50, reference, later.z, sums.w));
}

enum MEMORY_TYPE_FLAG : uint {
  UAV_MEMORY = 1,
  GROUP_SHARED_MEMORY = 2,
  NODE_INPUT_MEMORY = 4,
  NODE_OUTPUT_MEMORY = 8,
  ALL_MEMORY = 15
};
enum BARRIER_SEMANTIC_FLAG : uint { GROUP_SYNC = 1, GROUP_SCOPE = 2, DEVICE_SCOPE = 4 };

// These have no body, so that their flags stay constants at -Od.
void Barrier(uint memory, uint semantics) __DXSTEP("barrier");
template <typename T>
__detail::enable_if_t<__builtin_hlsl_is_intangible(T)> Barrier(T resource, uint semantics)
    __DXSTEP("barrier");

inline bool IsHelperLane() {
#if __SHADER_TARGET_STAGE == __SHADER_STAGE_PIXEL || __SHADER_TARGET_STAGE == __SHADER_STAGE_LIBRARY || __SHADER_TARGET_MINOR >= 6
  return __dxstep::operation<bool>(221);
#else
  return false;
#endif
}

namespace __dxstep {
// signatures/Attributes.cpp finds the input behind `value`.
template <typename T> T evaluate(uint opcode, T value, int x, int y) __asm("dxstep.evaluate");
} // namespace __dxstep

template <typename T> T EvaluateAttributeSnapped(T value, int2 offset) {
  return __dxstep::evaluate(87, value, offset.x, offset.y);
}
template <typename T> T EvaluateAttributeAtSample(T value, uint index) {
  return __dxstep::evaluate(88, value, index, 0);
}
template <typename T> T EvaluateAttributeCentroid(T value) {
  return __dxstep::evaluate(89, value, 0, 0);
}
template <typename T> T GetAttributeAtVertex(T value, uint vertex) {
  return __dxstep::evaluate(137, value, vertex, 0);
}

} // namespace hlsl
