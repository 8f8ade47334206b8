// The Interlocked functions, and their namesakes on RWByteAddressBuffer.

namespace hlsl {
namespace __dxstep {

// A destination's type has the members that name what may be done to it.
template <typename T> struct Atomic {};
template <> struct Atomic<int> { typedef int Any, Integer, Signed; };
template <> struct Atomic<uint> { typedef uint Any, Integer, Unsigned; };
template <> struct Atomic<int64_t> { typedef int64_t Any, Integer, Signed; };
template <> struct Atomic<uint64_t> { typedef uint64_t Any, Integer, Unsigned; };
template <> struct Atomic<float> { typedef float Any, Float; };

} // namespace __dxstep

#define VALUE(Kind) typename __dxstep::Atomic<T>::Kind
#define MODIFY(Name, Kind, request)                                            \
  template <typename T>                                                        \
  void Name(T dest, VALUE(Kind) value) __DXSTEP("atomic." request);            \
  template <typename T>                                                        \
  void Name(T dest, VALUE(Kind) value, out VALUE(Kind) original)               \
      __DXSTEP("atomic." request);
#define COMPARE(Store, Exchange, Kind)                                         \
  template <typename T>                                                        \
  void Store(T dest, VALUE(Kind) expected, VALUE(Kind) value)                  \
      __DXSTEP("atomic.cmpxchg");                                              \
  template <typename T>                                                        \
  void Exchange(T dest, VALUE(Kind) expected, VALUE(Kind) value,               \
                out VALUE(Kind) original) __DXSTEP("atomic.cmpxchg");

MODIFY(InterlockedAdd, Integer, "add")
MODIFY(InterlockedAnd, Integer, "and")
MODIFY(InterlockedOr, Integer, "or")
MODIFY(InterlockedXor, Integer, "xor")
MODIFY(InterlockedMin, Signed, "min")
MODIFY(InterlockedMin, Unsigned, "umin")
MODIFY(InterlockedMax, Signed, "max")
MODIFY(InterlockedMax, Unsigned, "umax")
MODIFY(InterlockedExchange, Any, "xchg")
COMPARE(InterlockedCompareStore, InterlockedCompareExchange, Integer)
COMPARE(InterlockedCompareStoreFloatBitwise,
        InterlockedCompareExchangeFloatBitwise, Float)

#undef VALUE
#undef MODIFY
#undef COMPARE

namespace __dxstep {

// Raw memory has no type, so the value says whether it is signed.
template <typename Value, typename Signed, typename Unsigned,
          bool IsSigned = (Value(-1) < Value(0))>
struct BySign {
  typedef Unsigned Type;
};
template <typename Value, typename Signed, typename Unsigned>
struct BySign<Value, Signed, Unsigned, true> {
  typedef Signed Type;
};

// The memory at `offset`, seen as the type of `word`.
#define MEMORY(word)                                                           \
  __builtin_hlsl_resource_getpointer_typed(HANDLE, offset,                     \
                                           __builtin_addressof(word))[0]
#define MODIFY(Name, Suffix, Signed, Unsigned)                                 \
  template <typename Value>                                                    \
  void Name##Suffix(uint offset, Value value) const {                          \
    typename BySign<Value, Signed, Unsigned>::Type word = value;               \
    hlsl::Name(MEMORY(word), word);                                            \
  }                                                                            \
  template <typename Value, typename Original>                                 \
  void Name##Suffix(uint offset, Value value, out Original original) const {   \
    typename BySign<Value, Signed, Unsigned>::Type word = value;               \
    hlsl::Name(MEMORY(word), word, word);                                      \
    original = word;                                                           \
  }
#define MODIFY_BOTH(Name)                                                      \
  MODIFY(Name, , int, uint) MODIFY(Name, 64, int64_t, uint64_t)
#define COMPARE(Suffix, Free, Word)                                            \
  void InterlockedCompareStore##Suffix(uint offset, Word expected, Word value) \
      const {                                                                  \
    hlsl::InterlockedCompareStore##Free(MEMORY(value), expected, value);       \
  }                                                                            \
  template <typename Original>                                                 \
  void InterlockedCompareExchange##Suffix(uint offset, Word expected,          \
                                          Word value, out Original original)   \
      const {                                                                  \
    hlsl::InterlockedCompareExchange##Free(MEMORY(value), expected, value,     \
                                           value);                             \
    original = value;                                                          \
  }

// `Original` is deduced because Clang converts no `out` argument of a method.
template <typename Self, typename> struct MethodsRaw {
  MODIFY_BOTH(InterlockedAdd)
  MODIFY_BOTH(InterlockedAnd)
  MODIFY_BOTH(InterlockedOr)
  MODIFY_BOTH(InterlockedXor)
  MODIFY_BOTH(InterlockedMin)
  MODIFY_BOTH(InterlockedMax)
  MODIFY_BOTH(InterlockedExchange)
  MODIFY(InterlockedExchange, Float, float, float)
  COMPARE(, , uint)
  COMPARE(64, , uint64_t)
  COMPARE(FloatBitwise, FloatBitwise, float)
};

#undef MEMORY
#undef MODIFY
#undef MODIFY_BOTH
#undef COMPARE

} // namespace __dxstep
} // namespace hlsl
