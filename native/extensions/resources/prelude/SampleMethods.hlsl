// The Sample methods, as members of a class in Textures.hlsl. A cube has no
// offsets, so the includer says what the OFFSET macros stand for.

#define PLAIN SamplerState state, Location location
#define COMPARING SamplerComparisonState state, Location location, float compareValue
#define GRADIENTS Direction ddx, Direction ddy
#define WHERE HANDLE, SAMPLER, location

T Sample(PLAIN OPTIONAL_OFFSET) const { return plainSample<T>(WHERE, OFFSET); }
T Sample(PLAIN OFFSET_PARAMETER, float clamp) const {
  return clampedSample<T>(WHERE, OFFSET, clamp);
}
T Sample(PLAIN OFFSET_PARAMETER, float clamp, out uint status) const {
  return operation<T>(60, WHERE, OFFSET, clamp, STATUS);
}

T SampleBias(PLAIN, float bias OPTIONAL_OFFSET) const {
  return plainSampleBias<T>(WHERE, bias, OFFSET);
}
T SampleBias(PLAIN, float bias OFFSET_PARAMETER, float clamp) const {
  return clampedSampleBias<T>(WHERE, bias, OFFSET, clamp);
}
T SampleBias(PLAIN, float bias OFFSET_PARAMETER, float clamp, out uint status) const {
  return operation<T>(61, WHERE, OFFSET, bias, clamp, STATUS);
}

T SampleLevel(PLAIN, float level OPTIONAL_OFFSET) const {
  return plainSampleLevel<T>(WHERE, level, OFFSET);
}
T SampleLevel(PLAIN, float level OFFSET_PARAMETER, out uint status) const {
  return operation<T>(62, WHERE, OFFSET, level, STATUS);
}

T SampleGrad(PLAIN, GRADIENTS OPTIONAL_OFFSET) const {
  return plainSampleGrad<T>(WHERE, ddx, ddy, OFFSET);
}
T SampleGrad(PLAIN, GRADIENTS OFFSET_PARAMETER, float clamp) const {
  return clampedSampleGrad<T>(WHERE, ddx, ddy, OFFSET, clamp);
}
T SampleGrad(PLAIN, GRADIENTS OFFSET_PARAMETER, float clamp, out uint status) const {
  return operation<T>(63, WHERE, OFFSET, ddx, ddy, clamp, STATUS);
}

float SampleCmp(COMPARING OPTIONAL_OFFSET) const {
  return operation<float>(64, WHERE, OFFSET, compareValue, none());
}
float SampleCmp(COMPARING OFFSET_PARAMETER, float clamp) const {
  return operation<float>(64, WHERE, OFFSET, compareValue, clamp);
}
float SampleCmp(COMPARING OFFSET_PARAMETER, float clamp, out uint status) const {
  return operation<float>(64, WHERE, OFFSET, compareValue, clamp, STATUS);
}

float SampleCmpLevelZero(COMPARING OPTIONAL_OFFSET) const {
  return operation<float>(65, WHERE, OFFSET, compareValue);
}
float SampleCmpLevelZero(COMPARING OFFSET_PARAMETER, out uint status) const {
  return operation<float>(65, WHERE, OFFSET, compareValue, STATUS);
}

float SampleCmpLevel(COMPARING, float level OPTIONAL_OFFSET) const {
  return operation<float>(224, WHERE, OFFSET, compareValue, level);
}
float SampleCmpLevel(COMPARING, float level OFFSET_PARAMETER, out uint status) const {
  return operation<float>(224, WHERE, OFFSET, compareValue, level, STATUS);
}

float SampleCmpGrad(COMPARING, GRADIENTS OPTIONAL_OFFSET) const {
  return operation<float>(254, WHERE, OFFSET, compareValue, ddx, ddy, none());
}
float SampleCmpGrad(COMPARING, GRADIENTS OFFSET_PARAMETER, float clamp) const {
  return operation<float>(254, WHERE, OFFSET, compareValue, ddx, ddy, clamp);
}
float SampleCmpGrad(COMPARING, GRADIENTS OFFSET_PARAMETER, float clamp,
                    out uint status) const {
  return operation<float>(254, WHERE, OFFSET, compareValue, ddx, ddy, clamp, STATUS);
}

float SampleCmpBias(COMPARING, float bias OPTIONAL_OFFSET) const {
  return operation<float>(255, WHERE, OFFSET, compareValue, bias, none());
}
float SampleCmpBias(COMPARING, float bias OFFSET_PARAMETER, float clamp) const {
  return operation<float>(255, WHERE, OFFSET, compareValue, bias, clamp);
}
float SampleCmpBias(COMPARING, float bias OFFSET_PARAMETER, float clamp,
                    out uint status) const {
  return operation<float>(255, WHERE, OFFSET, compareValue, bias, clamp, STATUS);
}

#define LEVEL_OF_DETAIL(Sampler)                                               \
  float CalculateLevelOfDetail(Sampler state, Direction location) const {      \
    return operation<float>(81, WHERE, true);                                  \
  }                                                                            \
  float CalculateLevelOfDetailUnclamped(Sampler state, Direction location)     \
      const {                                                                  \
    return operation<float>(81, WHERE, false);                                 \
  }
LEVEL_OF_DETAIL(SamplerState)
LEVEL_OF_DETAIL(SamplerComparisonState)

#undef LEVEL_OF_DETAIL
#undef PLAIN
#undef COMPARING
#undef GRADIENTS
#undef WHERE
