// Intrinsics that Clang lacks, and the calls of the others that DXC accepts.
//
// Clang has one overload for each type, so max(x, 0) on a float3 is ambiguous.
// DXC converts the arguments to a common type, and the templates here do the
// same. They lose to Clang's own overloads wherever one of those fits exactly.

#pragma clang system_header

namespace hlsl {
namespace __dxstep {

using __detail::enable_if_t;

// A scalar is 0 by 0, and a vector 0 by its size. Other types have no shape.
template <class T, bool = __is_arithmetic(T), bool = __is_enum(T)> struct shape {};
template <class E, int R, int C> struct shaped {
  using Element = E;
  static const int Rows = R, Columns = C;
};
template <class T> struct shape<T, true, false> : shaped<T, 0, 0> {};
template <class T> struct shape<T, false, true> : shaped<int, 0, 0> {};
template <class E, int N>
struct shape<vector<E, N>, false, false> : shaped<E, 0, N == 1 ? 0 : N> {};
template <class E, int R, int C>
struct shape<matrix<E, R, C>, false, false> : shaped<E, R, C> {};

template <class E, int R, int C> struct build { using Type = matrix<E, R, C>; };
template <class E, int C> struct build<E, 0, C> { using Type = vector<E, C>; };
template <class E> struct build<E, 0, 0> { using Type = E; };

template <bool, class A, class B> struct choose { using Type = A; };
template <class A, class B> struct choose<false, A, B> { using Type = B; };
template <bool First, class A, class B> using either = typename choose<First, A, B>::Type;

// The element type that a function computes in, given that of its arguments.
template <class E> struct number { using Type = E; };
template <> struct number<bool> { using Type = int; };
template <class E> struct real { using Type = float; };
template <> struct real<half> { using Type = half; };
template <class E> struct wide_real : real<E> {};
template <> struct wide_real<double> { using Type = double; };
template <class E> struct whole { using Type = either<__is_integral(E) && !__is_same(E, bool), E, uint>; };
template <class E> struct word { using Type = either<sizeof(E) == 8, uint64_t, uint>; };
template <class E> struct single { using Type = float; };
template <class E> struct truth { using Type = bool; };
template <class E> struct same { using Type = E; };

template <class A, class B> struct promote { using Type = decltype(A() + B()); };
template <class A> struct promote<A, A> { using Type = A; };

// A scalar spreads to any size, and a longer vector is cut to the shorter.
constexpr int meet(int A, int B) { return A == 0 || (B != 0 && B < A) ? B : A; }

template <class A, class B>
using both = typename build<
    typename promote<typename shape<A>::Element, typename shape<B>::Element>::Type,
    meet(shape<A>::Rows, shape<B>::Rows),
    meet(shape<A>::Columns, shape<B>::Columns)>::Type;

template <template <class> class Kind, class T>
using element = typename Kind<typename shape<T>::Element>::Type;

// T's shape with other elements.
template <class E, class T>
using like = typename build<E, shape<T>::Rows, shape<T>::Columns>::Type;
template <class T> using bools = like<bool, T>;
template <class T> using ints = like<int, T>;
template <class T> using uints = like<uint, T>;
template <class T> using floats = like<float, T>;

// The type in which a function of this kind takes arguments of type T, if T is
// or is not a matrix.
template <template <class> class Kind, class T>
using flat = enable_if_t<shape<T>::Rows == 0, like<element<Kind, T>, T>>;
template <template <class> class Kind, class T>
using grid = enable_if_t<shape<T>::Rows != 0, like<element<Kind, T>, T>>;

} // namespace __dxstep

#define _DX __dxstep
#define _DX_TYPES1 class A
#define _DX_TYPES2 class A, class B
#define _DX_TYPES3 class A, class B, class C
#define _DX_COMMON1 A
#define _DX_COMMON2 _DX::both<A, B>
#define _DX_COMMON3 _DX::both<_DX::both<A, B>, C>
#define _DX_PARAMETERS1 A a
#define _DX_PARAMETERS2 A a, B b
#define _DX_PARAMETERS3 A a, B b, C c
#define _DX_ARGUMENTS1(row) ((T)a) row
#define _DX_ARGUMENTS2(row) ((T)a) row, ((T)b) row
#define _DX_ARGUMENTS3(row) ((T)a) row, ((T)b) row, ((T)c) row

#define _DX_ON_VECTORS(name, count, kind, Result)                              \
  template <_DX_TYPES##count, class T = _DX::flat<_DX::kind, _DX_COMMON##count>> \
  Result name(_DX_PARAMETERS##count) {                                         \
    return name(_DX_ARGUMENTS##count());                                       \
  }

#define _DX_ON_MATRICES(name, count, kind, Result)                             \
  template <_DX_TYPES##count, class T = _DX::grid<_DX::kind, _DX_COMMON##count>, \
            int Rows = _DX::shape<T>::Rows>                                    \
  Result name(_DX_PARAMETERS##count) {                                         \
    Result result;                                                             \
    [unroll] for (int i = 0; i < Rows; ++i)                                    \
      result[i] = name(_DX_ARGUMENTS##count([i]));                             \
    return result;                                                             \
  }

#define _DX_EACH_GIVING(name, count, kind, Result)                             \
  _DX_ON_VECTORS(name, count, kind, Result) _DX_ON_MATRICES(name, count, kind, Result)

// For a function of one argument, which is left alone if that needs no conversion.
#define _DX_CONVERTED(name, kind, Result)                                      \
  template <class A, class T = _DX::flat<_DX::kind, A>>                        \
  _DX::enable_if_t<!__is_same(A, T), Result> name(A a) { return name((T)a); }  \
  _DX_ON_MATRICES(name, 1, kind, Result)

#define _DX_EACH(name, count, kind) _DX_EACH_GIVING(name, count, kind, T)
#define _DX_SCALAR typename _DX::shape<T>::Element
#define _DX_BOOLS _DX::bools<T>
#define _DX_INTS _DX::ints<T>

_DX_EACH(abs, 1, number) _DX_EACH(min, 2, number) _DX_EACH(max, 2, number)
_DX_EACH(clamp, 3, number) _DX_EACH(mad, 3, number)
_DX_EACH(and, 2, truth) _DX_EACH(or, 2, truth)
_DX_EACH(saturate, 1, wide_real) _DX_EACH(rcp, 1, wide_real)
_DX_EACH(acos, 1, real) _DX_EACH(asin, 1, real) _DX_EACH(atan, 1, real)
_DX_EACH(cos, 1, real) _DX_EACH(sin, 1, real) _DX_EACH(tan, 1, real)
_DX_EACH(cosh, 1, real) _DX_EACH(sinh, 1, real) _DX_EACH(tanh, 1, real)
_DX_EACH(exp, 1, real) _DX_EACH(exp2, 1, real)
_DX_EACH(log, 1, real) _DX_EACH(log2, 1, real) _DX_EACH(log10, 1, real)
_DX_EACH(ceil, 1, real) _DX_EACH(floor, 1, real) _DX_EACH(frac, 1, real)
_DX_EACH(round, 1, real) _DX_EACH(trunc, 1, real)
_DX_EACH(sqrt, 1, real) _DX_EACH(rsqrt, 1, real)
_DX_EACH(degrees, 1, real) _DX_EACH(radians, 1, real)
_DX_EACH(ddx, 1, real) _DX_EACH(ddy, 1, real) _DX_EACH(fwidth, 1, real)
_DX_EACH(ddx_coarse, 1, real) _DX_EACH(ddy_coarse, 1, real)
_DX_EACH(ddx_fine, 1, real) _DX_EACH(ddy_fine, 1, real)
_DX_EACH(atan2, 2, real) _DX_EACH(fmod, 2, real) _DX_EACH(ldexp, 2, real)
_DX_EACH(pow, 2, real) _DX_EACH(step, 2, real)
_DX_EACH(lerp, 3, real) _DX_EACH(smoothstep, 3, real)
_DX_EACH_GIVING(isinf, 1, real, _DX_BOOLS)
_DX_EACH_GIVING(isnan, 1, real, _DX_BOOLS)
_DX_EACH_GIVING(sign, 1, number, _DX_INTS)
_DX_ON_VECTORS(normalize, 1, real, T)
_DX_ON_VECTORS(reflect, 2, real, T)
_DX_ON_VECTORS(faceforward, 3, real, T)
_DX_ON_VECTORS(length, 1, real, _DX_SCALAR)
_DX_ON_VECTORS(distance, 2, real, _DX_SCALAR)
_DX_ON_VECTORS(dot, 2, number, _DX_SCALAR)
_DX_ON_VECTORS(clip, 1, real, void)
_DX_ON_VECTORS(dst, 2, wide_real, T)
_DX_CONVERTED(countbits, whole, _DX::uints<T>) _DX_CONVERTED(reversebits, whole, T)
_DX_CONVERTED(firstbitlow, whole, _DX::uints<T>) _DX_CONVERTED(firstbithigh, whole, _DX::uints<T>)
_DX_CONVERTED(f32tof16, single, _DX::uints<T>) _DX_ON_MATRICES(f16tof32, 1, word, _DX::floats<T>)
_DX_CONVERTED(WaveActiveSum, number, T) _DX_CONVERTED(WaveActiveProduct, number, T)
_DX_CONVERTED(WaveActiveMin, number, T) _DX_CONVERTED(WaveActiveMax, number, T)
_DX_CONVERTED(WavePrefixSum, number, T) _DX_CONVERTED(WavePrefixProduct, number, T)
_DX_CONVERTED(WaveActiveBitAnd, word, T) _DX_CONVERTED(WaveActiveBitOr, word, T)
_DX_CONVERTED(WaveActiveBitXor, word, T) _DX_CONVERTED(WaveActiveAllEqual, number, _DX_BOOLS)
_DX_CONVERTED(QuadReadAcrossX, number, T) _DX_CONVERTED(QuadReadAcrossY, number, T)
_DX_CONVERTED(QuadReadAcrossDiagonal, number, T)

template <class E, int R, int C> matrix<E, R, C> WaveReadLaneAt(matrix<E, R, C> m, uint lane) {
  [unroll] for (int i = 0; i < R; ++i) m[i] = WaveReadLaneAt(m[i], lane);
  return m;
}

template <class E, int N> vector<uint, N> NonUniformResourceIndex(vector<E, N> indices) {
  vector<uint, N> result;
  [unroll] for (int i = 0; i < N; ++i) result[i] = NonUniformResourceIndex((uint)indices[i]);
  return result;
}

template <class A, class B, class C, class E = _DX::element<_DX::real, _DX::both<_DX::both<A, B>, C>>>
vector<E, 4> lit(A light, B highlight, C power) { return lit((E)light, (E)highlight, (E)power); }

#ifdef __HLSL_ENABLE_16_BIT
template <class A, class T = _DX::like<half, A>> T asfloat16(A bits) {
  return __builtin_bit_cast(T, bits);
}
#endif

template <class A, class B, class T = vector<_DX::element<_DX::real, _DX::both<A, B>>, 3>>
T cross(A a, B b) { return cross((T)a, (T)b); }

template <class A, class B, class C, class T = _DX::flat<_DX::real, _DX::both<A, B>>>
T refract(A a, B b, C eta) { return refract((T)a, (T)b, (_DX_SCALAR)eta); }

template <class C, class A, class B,
          class T = _DX::like<typename _DX::shape<_DX::both<A, B>>::Element,
                              _DX::flat<_DX::same, _DX::both<C, _DX::both<A, B>>>>>
T select(C condition, A a, B b) {
  return __builtin_hlsl_select((_DX_BOOLS)condition, (T)a, (T)b);
}

template <class C, class A, class B,
          class T = _DX::like<typename _DX::shape<_DX::both<A, B>>::Element,
                              _DX::grid<_DX::same, _DX::both<C, _DX::both<A, B>>>>,
          int Rows = _DX::shape<T>::Rows>
T select(C condition, A a, B b) {
  return (_DX_BOOLS)condition ? (T)a : (T)b;
}

template <class E, int R, int C> bool any(matrix<E, R, C> m) {
  bool found = false;
  [unroll] for (int i = 0; i < R; ++i) found |= any(m[i]);
  return found;
}

template <class E, int R, int C> bool all(matrix<E, R, C> m) {
  bool every = true;
  [unroll] for (int i = 0; i < R; ++i) every &= all(m[i]);
  return every;
}

template <class E, int R, int C> void clip(matrix<E, R, C> m) {
  [unroll] for (int i = 0; i < R; ++i) clip(m[i]);
}

// Where the inner sizes of a product differ, the larger is cut.
template <class A, int N, class B, int R, int C,
          class E = typename _DX::promote<A, B>::Type, int K = _DX::meet(N, R)>
_DX::enable_if_t<N != R || !__is_same(A, B), vector<E, C>>
mul(vector<A, N> a, matrix<B, R, C> b) {
  return mul((vector<E, K>)a, (matrix<E, K, C>)b);
}

template <class A, int R, int C, class B, int N,
          class E = typename _DX::promote<A, B>::Type, int K = _DX::meet(C, N)>
_DX::enable_if_t<C != N || !__is_same(A, B), vector<E, R>>
mul(matrix<A, R, C> a, vector<B, N> b) {
  return mul((matrix<E, R, K>)a, (vector<E, K>)b);
}

template <class A, int R, int M, class B, int N, int C,
          class E = typename _DX::promote<A, B>::Type, int K = _DX::meet(M, N)>
_DX::enable_if_t<M != N || !__is_same(A, B), matrix<E, R, C>>
mul(matrix<A, R, M> a, matrix<B, N, C> b) {
  return mul((matrix<E, R, K>)a, (matrix<E, K, C>)b);
}

template <class A, int M, class B, int N, class E = typename _DX::promote<A, B>::Type>
_DX::enable_if_t<M != N || !__is_same(A, B), E> mul(vector<A, M> a, vector<B, N> b) {
  return dot(a, b);
}

template <class A, class B, class T = _DX::both<A, B>>
_DX::enable_if_t<__is_arithmetic(A) || __is_arithmetic(B), T> mul(A a, B b) {
  return (T)a * (T)b;
}

template <class A, class S, class C> void sincos(A angle, out S sine, out C cosine) {
  sine = sin(angle);
  cosine = cos(angle);
}

template <class A, class W, class T = _DX::like<_DX::element<_DX::real, A>, A>>
T modf(A x, out W whole) {
  T truncated = trunc((T)x);
  whole = truncated;
  return (T)x - truncated;
}

// The mantissa is in [0.5, 1), without the sign, as in DXC.
template <class A, class X, class T = _DX::like<float, A>>
T frexp(A x, out X exponent) {
  _DX_INTS bits = asint((T)x);
  _DX_BOOLS nonzero = (T)x != 0;
  exponent = select(nonzero, ((bits >> 23) & 0xff) - 126, 0);
  return select(nonzero, asfloat((bits & 0x7fffff) | 0x3f000000), 0);
}

template <class A, class T = _DX::like<float, A>> _DX_BOOLS isfinite(A x) {
  return (asint((T)x) & 0x7f800000) != 0x7f800000;
}

template <class A, class T = _DX::flat<_DX::single, A>> _DX_BOOLS isnormal(A x) {
  // A half that is too small to be normal would be so as a float.
  const uint least = sizeof(_DX::element<_DX::real, A>) == 2 ? 0x38800000 : 0x800000;
  return (asuint((T)x) & 0x7fffffffu) - least < 0x7f800000u - least;
}
_DX_ON_MATRICES(isnormal, 1, real, _DX_BOOLS)

template <class E> E determinant(matrix<E, 1, 1> m) { return m[0][0]; }

template <class E> E determinant(matrix<E, 2, 2> m) {
  return m[0][0] * m[1][1] - m[0][1] * m[1][0];
}

template <class E> E determinant(matrix<E, 3, 3> m) {
  return dot(m[0], cross(m[1], m[2]));
}

// Expands by the 2 by 2 minors of the upper and the lower half.
template <class E> E determinant(matrix<E, 4, 4> m) {
  vector<E, 4> a = m[0], b = m[1], c = m[2], d = m[3];
  return dot(a.xxx * b.yzw - a.yzw * b.xxx, c.zwy * d.wyz - c.wyz * d.zwy) +
         dot(a.zwy * b.wyz - a.wyz * b.zwy, c.xxx * d.yzw - c.yzw * d.xxx);
}

} // namespace hlsl
