// The output streams of a geometry shader. Streams.cpp finds the parameter
// behind each call.

#pragma clang system_header

namespace hlsl {

namespace __dxstep {
template <typename Stream, typename Vertex>
void append(Stream, Vertex) __asm("dxstep.stream.append");
template <typename Stream> void restart(Stream) __asm("dxstep.stream.restart");
} // namespace __dxstep

// The member makes each copy of a stream show in IR.
#define _DX_STREAM(Name)                                                       \
  template <typename T> struct Name {                                          \
    uint __stream;                                                             \
    void Append(T vertex) {                                                    \
      __dxstep::append(__builtin_addressof(__stream), __builtin_addressof(vertex)); \
    }                                                                          \
    void RestartStrip() { __dxstep::restart(__builtin_addressof(__stream)); }  \
  };
_DX_STREAM(PointStream)
_DX_STREAM(LineStream)
_DX_STREAM(TriangleStream)
#undef _DX_STREAM

} // namespace hlsl
