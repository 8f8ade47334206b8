// The intrinsics of mesh and amplification shaders.

#pragma clang system_header

namespace hlsl {

inline void SetMeshOutputCounts(uint vertices, uint primitives) {
  __dxstep::operation<void>(168, vertices, primitives);
}

// It has no body, so that Payloads.cpp sees the variable that is passed.
template <typename T>
__detail::enable_if_t<__is_class(T)> DispatchMesh(uint x, uint y, uint z, T payload)
    __asm("dxstep.mesh.dispatch");

} // namespace hlsl
