// The wave, quad and render-target intrinsics that Clang lacks.

namespace hlsl {

// Scalars, vectors and matrices, but no structs or arrays.
#define NUMERIC(Result)                                                        \
  template <typename T>                                                        \
  __detail::enable_if_t<!__is_class(T) && !__is_array(T), Result>

NUMERIC(T) WaveReadLaneFirst(T value) {
  return __dxstep::operation<T>(118, value);
}

NUMERIC(T) QuadReadLaneAt(T value, uint lane) {
  return __dxstep::operation<T>(122, value, lane);
}

NUMERIC(uint4) WaveMatch(T value) {
  return __dxstep::operation<uint4>(165, value);
}

// DXIL asks whether a sum or a product is unsigned.
#define MULTI_PREFIX(Name, kind, isUnsigned)                                   \
  NUMERIC(T) Name(T value, uint4 mask) {                                       \
    typedef typename __dxstep::Components<T>::Scalar Scalar;                   \
    return __dxstep::operation<T>(166, value, mask, kind, isUnsigned ? 1 : 0); \
  }
MULTI_PREFIX(WaveMultiPrefixSum, 0, __is_unsigned(Scalar))
MULTI_PREFIX(WaveMultiPrefixBitAnd, 1, false)
MULTI_PREFIX(WaveMultiPrefixBitOr, 2, false)
MULTI_PREFIX(WaveMultiPrefixBitXor, 3, false)
MULTI_PREFIX(WaveMultiPrefixProduct, 4, __is_unsigned(Scalar))

#undef MULTI_PREFIX
#undef NUMERIC

inline uint WaveMultiPrefixCountBits(bool bit, uint4 mask) {
  return __dxstep::operation<uint>(167, bit, mask);
}

#if __SHADER_TARGET_MINOR >= 7
inline bool QuadAny(bool bit) { return __dxstep::operation<bool>(222, bit, 0); }
inline bool QuadAll(bool bit) { return __dxstep::operation<bool>(222, bit, 1); }
#else
// Earlier models have no vote, so the three other lanes are asked.
inline bool QuadAny(bool bit) {
  const uint own = bit;
  return own | QuadReadAcrossX(own) | QuadReadAcrossY(own) |
         QuadReadAcrossDiagonal(own);
}
inline bool QuadAll(bool bit) { return !QuadAny(!bit); }
#endif

inline float2 GetRenderTargetSamplePosition(int index) {
  return __dxstep::operation<float2>(76, index);
}

inline uint GetRenderTargetSampleCount() {
  return __dxstep::operation<uint>(77);
}

} // namespace hlsl
