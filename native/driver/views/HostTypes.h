// The types that a pasted C++ struct may use without their headers. Each has
// the size and alignment that its library gives it by default.

#ifndef DXSTEP_DRIVER_VIEWS_HOSTTYPES_H
#define DXSTEP_DRIVER_VIEWS_HOSTTYPES_H

namespace dxstep {

inline constexpr char HostTypes[] = R"(
#define offsetof(type, member) __builtin_offsetof(type, member)

namespace std {
using int8_t = signed char;  using uint8_t = unsigned char;
using int16_t = short;       using uint16_t = unsigned short;
using int32_t = int;         using uint32_t = unsigned;
using int64_t = long long;   using uint64_t = unsigned long long;
using size_t = uint64_t;     using uintptr_t = uint64_t;
enum class byte : uint8_t {};
template <class T, size_t N> struct array { T elements[N]; };
}
using namespace std;

using BYTE = uint8_t;  using WORD = uint16_t;    using DWORD = uint32_t;
using INT = int;       using UINT = uint32_t;    using BOOL = int;
using LONG = int;      using ULONG = uint32_t;   using FLOAT = float;
using INT8 = int8_t;   using INT16 = int16_t;    using INT32 = int32_t;   using INT64 = int64_t;
using UINT8 = uint8_t; using UINT16 = uint16_t;  using UINT32 = uint32_t; using UINT64 = uint64_t;
using uint8 = uint8_t; using uint16 = uint16_t;  using uint32 = uint32_t; using uint64 = uint64_t;
using u8 = uint8_t;    using u16 = uint16_t;     using u32 = uint32_t;    using u64 = uint64_t;
using int32 = int;     using i32 = int;          using f32 = float;       using f64 = double;
using uint = uint32_t; using D3D12_GPU_VIRTUAL_ADDRESS = uint64_t;

template <class T, int Align = alignof(T)> struct alignas(Align) Numbers {
  T elements;
  Numbers() = default;
  template <class... Given> constexpr Numbers(Given...) : elements{} {}
};

#define VECTORS(name, T) \
  using name##2 = Numbers<T[2]>; using name##3 = Numbers<T[3]>; using name##4 = Numbers<T[4]>;
#define MATRIX(name, N, T) using name##N##x2 = Numbers<T[N][2]>; \
  using name##N##x3 = Numbers<T[N][3]>; using name##N##x4 = Numbers<T[N][4]>;
#define MATRICES(name, T) MATRIX(name, 2, T) MATRIX(name, 3, T) MATRIX(name, 4, T)

VECTORS(float, float) VECTORS(double, double) VECTORS(int, int) VECTORS(uint, uint)
MATRICES(float, float)

namespace DirectX {
VECTORS(XMFLOAT, float) VECTORS(XMINT, int) VECTORS(XMUINT, uint)
using XMFLOAT2A = Numbers<float[2], 16>;
using XMFLOAT3A = Numbers<float[3], 16>;
using XMFLOAT4A = Numbers<float[4], 16>;
using XMFLOAT3X3 = float3x3;
using XMFLOAT3X4 = float3x4; using XMFLOAT3X4A = Numbers<float[3][4], 16>;
using XMFLOAT4X3 = float4x3; using XMFLOAT4X3A = Numbers<float[4][3], 16>;
using XMFLOAT4X4 = float4x4; using XMFLOAT4X4A = Numbers<float[4][4], 16>;
using XMVECTOR = XMFLOAT4A;  using XMMATRIX = XMFLOAT4X4A;
namespace PackedVector {
using HALF = uint16_t; using XMHALF2 = Numbers<HALF[2]>; using XMHALF4 = Numbers<HALF[4]>;
}
namespace SimpleMath {
VECTORS(Vector, float)
using Matrix = float4x4; using Quaternion = float4; using Color = float4;
}
}

namespace glm {
VECTORS(vec, float) VECTORS(dvec, double) VECTORS(ivec, int) VECTORS(uvec, uint) VECTORS(bvec, bool)
VECTORS(u16vec, uint16_t) VECTORS(u32vec, uint) VECTORS(i32vec, int) VECTORS(f32vec, float)
MATRICES(mat, float) MATRICES(dmat, double)
using mat2 = mat2x2;   using mat3 = mat3x3;   using mat4 = mat4x4;
using dmat2 = dmat2x2; using dmat3 = dmat3x3; using dmat4 = dmat4x4;
using quat = vec4;     using uint = ::uint;
}
using namespace DirectX;
using namespace glm;

#undef VECTORS
#undef MATRIX
#undef MATRICES

// In a namespace of its own, the source may define any of these names itself.
namespace host {
#include "host.h"
}
)";

} // namespace dxstep

#endif
