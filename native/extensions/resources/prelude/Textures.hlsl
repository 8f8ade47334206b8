// The methods of textures. Classes.cpp makes each Methods* template, at the end
// of this file, the base of a class `Self` with elements of type `T`.

namespace hlsl {
namespace __dxstep {

// Where LLVM can lower a method, its own intrinsic is used.
#define INTRINSIC(name, request)                                               \
  template <typename Result, typename... Operands>                             \
  Result name(Operands...) __DXSTEP("llvm.dx.resource." request);
INTRINSIC(loadLevel, "load.level")
INTRINSIC(plainSample, "sample")
INTRINSIC(clampedSample, "sample.clamp")
INTRINSIC(plainSampleBias, "samplebias")
INTRINSIC(clampedSampleBias, "samplebias.clamp")
INTRINSIC(plainSampleGrad, "samplegrad")
INTRINSIC(clampedSampleGrad, "samplegrad.clamp")
INTRINSIC(plainSampleLevel, "samplelevel")
#undef INTRINSIC

// A texture that is not a cube: `Count` coordinates, `Axes` of them in space.
#define OFFSET offset
#define OFFSET_PARAMETER , Offset offset
#define OPTIONAL_OFFSET , Offset offset = 0

template <typename Self, typename T, int Count, int Axes> struct Flat {
  typedef typename Shape<float, Count>::Type Location;
  typedef typename Shape<float, Axes>::Type Direction;
  typedef typename Shape<int, Axes>::Type Offset;
  typedef typename Shape<int, Count>::Type Texel;
#include "SampleMethods.hlsl"

  // The last coordinate is the mip level.
  T Load(vector<int, Count + 1> location, Offset offset = 0) const {
    return loadLevel<T>(HANDLE, (Texel)location, location[Count], offset);
  }
  T Load(vector<int, Count + 1> location, Offset offset,
         out uint status) const {
    return operation<T>(66, HANDLE, location[Count], (Texel)location, offset,
                        STATUS);
  }

  T __load(uint level, Texel location) const {
    return loadLevel<T>(HANDLE, location, level, (Offset)0);
  }
  __declspec(property(get = __load)) T mips[][];
};

template <typename Self, typename T, int Count>
struct Flat2D : Flat<Self, T, Count, 2> {
  typedef vector<float, Count> Location;
  typedef int2 Offset;
#include "GatherMethods.hlsl"

  // With four offsets, each component comes from a gather of its own.
#define FOUR_OFFSETS int2 first, int2 second, int2 third, int2 fourth
#define GATHER_EACH(Name, Sampler, PARAMETER, ARGUMENT)                        \
  Gathered Name(Sampler state, Location location PARAMETER, FOUR_OFFSETS)      \
      const {                                                                  \
    return Gathered(this.Name(state, location ARGUMENT, first).x,                   \
                    this.Name(state, location ARGUMENT, second).y,                  \
                    this.Name(state, location ARGUMENT, third).z,                   \
                    this.Name(state, location ARGUMENT, fourth).w);                 \
  }                                                                            \
  Gathered Name(Sampler state, Location location PARAMETER, FOUR_OFFSETS,      \
                out uint status) const {                                       \
    uint mapped[4];                                                            \
    const Gathered result =                                                    \
        Gathered(this.Name(state, location ARGUMENT, first, mapped[0]).x,           \
                 this.Name(state, location ARGUMENT, second, mapped[1]).y,          \
                 this.Name(state, location ARGUMENT, third, mapped[2]).z,           \
                 this.Name(state, location ARGUMENT, fourth, mapped[3]).w);         \
    status = mapped[0] & mapped[1] & mapped[2] & mapped[3];                    \
    return result;                                                             \
  }
#define REFERENCE_PARAMETER , float compareValue
#define REFERENCE , compareValue
#define GATHER_CHANNEL(Channel)                                                \
  GATHER_EACH(Gather##Channel, SamplerState, , )                               \
  GATHER_EACH(GatherCmp##Channel, SamplerComparisonState, REFERENCE_PARAMETER, \
              REFERENCE)
  GATHER_CHANNEL(Red)
  GATHER_CHANNEL(Green)
  GATHER_CHANNEL(Blue)
  GATHER_CHANNEL(Alpha)
#undef FOUR_OFFSETS
#undef GATHER_EACH
#undef REFERENCE_PARAMETER
#undef REFERENCE
#undef GATHER_CHANNEL

  Gathered GatherRaw(SamplerState state, Location location,
                     int2 offset = 0) const {
    return operation<Gathered>(223, HANDLE, SAMPLER, location, offset);
  }
  Gathered GatherRaw(SamplerState state, Location location, int2 offset,
                     out uint status) const {
    return operation<Gathered>(223, HANDLE, SAMPLER, location, offset,
                               STATUS);
  }
};

#undef OFFSET
#undef OFFSET_PARAMETER
#undef OPTIONAL_OFFSET
#define OFFSET none()
#define OFFSET_PARAMETER
#define OPTIONAL_OFFSET

template <typename Self, typename T, int Count> struct Cube {
  typedef vector<float, Count> Location;
  typedef float3 Direction;
#include "GatherMethods.hlsl"
#include "SampleMethods.hlsl"
};

#undef OFFSET
#undef OFFSET_PARAMETER
#undef OPTIONAL_OFFSET

template <typename Self, typename T, int Count> struct Writable {
  typedef typename Shape<int, Count>::Type Texel;

  T Load(Texel location) const {
    return __builtin_hlsl_resource_getpointer(HANDLE, location)[0];
  }
  T Load(Texel location, out uint status) const {
    return operation<T>(66, HANDLE, none(), location, none(), STATUS);
  }
};

template <typename Self, typename T, int Count> struct Multisampled {
  typedef vector<int, Count> Texel;

  template <typename W, typename H, typename N>
  void GetDimensions(out W width, out H height, out N samples) const {
    static_assert(sizeof(W) && Count == 2, "an array has a number of elements");
    const uint4 size = operation<uint4>(72, HANDLE, none());
    width = size.x, height = size.y, samples = size.w;
  }
  template <typename W, typename H, typename E, typename N>
  void GetDimensions(out W width, out H height, out E elements,
                     out N samples) const {
    static_assert(sizeof(W) && Count == 3, "only an array has elements");
    const uint4 size = operation<uint4>(72, HANDLE, none());
    width = size.x, height = size.y, elements = size.z, samples = size.w;
  }
  float2 GetSamplePosition(int index) const {
    return operation<float2>(75, HANDLE, index);
  }

  T __load(int index, Texel location) const {
    return operation<T>(66, HANDLE, index, location, none());
  }
};

template <typename Self, typename T, int Count>
struct ReadableSamples : Multisampled<Self, T, Count> {
  typedef vector<int, Count> Texel;

  T Load(Texel location, int index, int2 offset = 0) const {
    return loadLevel<T>(HANDLE, location, index, offset);
  }
  T Load(Texel location, int index, int2 offset, out uint status) const {
    return operation<T>(66, HANDLE, index, location, offset, STATUS);
  }
  __declspec(property(get = __load)) T sample[][];
};

template <typename Self, typename T, int Count>
struct WritableSamples : Multisampled<Self, T, Count> {
  typedef vector<int, Count> Texel;

  T Load(Texel location, int index) const {
    return this.__load(index, location);
  }
  T Load(Texel location, int index, out uint status) const {
    return operation<T>(66, HANDLE, index, location, none(), STATUS);
  }
  void __store(int index, Texel location, T value) const {
    operation<void>(225, HANDLE, location, value, 15, index);
  }
  __declspec(property(get = __load, put = __store)) T sample[][];
};

// GetDimensions, for a texture that has `Count` sizes.
template <typename Self, typename T, int Count, typename Base>
struct Sized : Base {
  static_assert(__builtin_hlsl_is_typed_resource_element_compatible(T),
                "a texture holds scalars or vectors of at most 16 bytes");

#define IF_SIZES(count)                                                        \
  __detail::enable_if_t<sizeof(W) && Count == count>
#define SIZE(level) const uint4 size = operation<uint4>(72, HANDLE, level)
  template <typename W> IF_SIZES(1) GetDimensions(out W width) const {
    SIZE(0);
    width = size.x;
  }
  template <typename W, typename L>
  IF_SIZES(1) GetDimensions(uint level, out W width, out L levels) const {
    SIZE(level);
    width = size.x, levels = size.w;
  }
  template <typename W, typename H>
  IF_SIZES(2) GetDimensions(out W width, out H height) const {
    SIZE(0);
    width = size.x, height = size.y;
  }
  template <typename W, typename H, typename L>
  IF_SIZES(2)
  GetDimensions(uint level, out W width, out H height, out L levels) const {
    SIZE(level);
    width = size.x, height = size.y, levels = size.w;
  }
  template <typename W, typename H, typename D>
  IF_SIZES(3) GetDimensions(out W width, out H height, out D depth) const {
    SIZE(0);
    width = size.x, height = size.y, depth = size.z;
  }
  template <typename W, typename H, typename D, typename L>
  IF_SIZES(3)
  GetDimensions(uint level, out W width, out H height, out D depth,
                out L levels) const {
    SIZE(level);
    width = size.x, height = size.y, depth = size.z, levels = size.w;
  }
#undef IF_SIZES
#undef SIZE
};

#define METHODS(Name, ...)                                                     \
  template <typename Self, typename T> using Methods##Name = __VA_ARGS__;
METHODS(1D, Sized<Self, T, 1, Flat<Self, T, 1, 1> >)
METHODS(1DArray, Sized<Self, T, 2, Flat<Self, T, 2, 1> >)
METHODS(2D, Sized<Self, T, 2, Flat2D<Self, T, 2> >)
METHODS(2DArray, Sized<Self, T, 3, Flat2D<Self, T, 3> >)
METHODS(3D, Sized<Self, T, 3, Flat<Self, T, 3, 3> >)
METHODS(Cube, Sized<Self, T, 2, Cube<Self, T, 3> >)
METHODS(CubeArray, Sized<Self, T, 3, Cube<Self, T, 4> >)
METHODS(RW1, Sized<Self, T, 1, Writable<Self, T, 1> >)
METHODS(RW2, Sized<Self, T, 2, Writable<Self, T, 2> >)
METHODS(RW3, Sized<Self, T, 3, Writable<Self, T, 3> >)
METHODS(MS, ReadableSamples<Self, T, 2>)
METHODS(MSArray, ReadableSamples<Self, T, 3>)
METHODS(RWMS, WritableSamples<Self, T, 2>)
METHODS(RWMSArray, WritableSamples<Self, T, 3>)
#undef METHODS

} // namespace __dxstep
} // namespace hlsl
