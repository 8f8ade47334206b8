// The resource methods and intrinsics that Clang lacks. They rest on functions
// that are only declared, and whose calls PreludeCalls.cpp replaces.

#pragma clang system_header

// Declarations.cpp finds these. The attribute is one that leaves no trace in IR.
#define globallycoherent __attribute__((unused))
#define unorm
#define snorm

#define __DXSTEP(request) __asm("dxstep.prelude." request)

namespace hlsl {

typedef SamplerState sampler;

namespace __dxstep {

// The DXIL operation `opcode`, with an argument for each group of operands in
// Operations.def, and then perhaps the address of a status.
template <typename Result, typename... Operands>
Result operation(uint opcode, Operands...) __DXSTEP("operation");

// An operand that is left undefined.
int none() __DXSTEP("none");

template <typename T, int Count> struct Shape {
  typedef vector<T, Count> Type;
};
template <typename T> struct Shape<T, 1> {
  typedef T Type;
};

template <typename T> struct Components {
  typedef T Scalar;
};
template <typename T, int Count> struct Components<vector<T, Count> > {
  typedef T Scalar;
};

// HLSL cannot spell a reference, but decltype can name one.
template <typename T> T anyValue();
template <typename T> auto reference(const T value) -> decltype((value));

} // namespace __dxstep
} // namespace hlsl

// In a base class of the resource class `Self`, the resource's handle.
#define HANDLE static_cast<decltype(reference(anyValue<Self>()))>(this).__handle
// Clang crashes on a template argument that is the type of a sampler's handle.
#define SAMPLER __builtin_addressof(state)
#define STATUS __builtin_addressof(status)

#include "Atomics.hlsl"
#include "Feedback.hlsl"
#include "Heaps.hlsl"
#include "Operations.hlsl"
#include "Rays.hlsl"
#include "Textures.hlsl"
#include "Waves.hlsl"

#undef HANDLE
#undef SAMPLER
#undef STATUS
