// The methods of FeedbackTexture2D and FeedbackTexture2DArray.

namespace hlsl {

// To Clang, a feedback map is a writable texture. Traits.cpp tells its two kinds
// apart by the sign of the element.
typedef uint SAMPLER_FEEDBACK_MIN_MIP;
typedef int SAMPLER_FEEDBACK_MIP_REGION_USED;

namespace __dxstep {

#define WRITE(Suffix, opcode, PARAMETERS, ...)                                 \
  template <typename E>                                                        \
  void WriteSamplerFeedback##Suffix(Sampled<E> texture, SamplerState state,    \
                                    vector<float, Count> location PARAMETERS)  \
      const {                                                                  \
    operation<void>(opcode, HANDLE, texture.__handle, SAMPLER, location,       \
                    __VA_ARGS__);                                              \
  }
#define WITH(...) , __VA_ARGS__

template <typename Self, template <typename> class Sampled, int Count>
struct Feedback {
  WRITE(, 174, , none())
  WRITE(, 174, WITH(float clamp), clamp)
  WRITE(Bias, 175, WITH(float bias), bias, none())
  WRITE(Bias, 175, WITH(float bias, float clamp), bias, clamp)
  WRITE(Level, 176, WITH(float level), level)
  WRITE(Grad, 177, WITH(float2 ddx, float2 ddy), ddx, ddy, none())
  WRITE(Grad, 177, WITH(float2 ddx, float2 ddy, float clamp), ddx, ddy, clamp)
};

#undef WRITE
#undef WITH

template <typename Self, typename> using MethodsFeedback = Feedback<Self, Texture2D, 2>;
template <typename Self, typename> using MethodsFeedbackArray = Feedback<Self, Texture2DArray, 3>;

} // namespace __dxstep
} // namespace hlsl
