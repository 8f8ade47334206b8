// The Gather methods, as members of a class in Textures.hlsl. A cube has no
// offsets, so the includer says what the OFFSET macros stand for.

typedef vector<typename Components<T>::Scalar, 4> Gathered;

#define WHERE HANDLE, SAMPLER, location, OFFSET
#define GATHER(Channel, number)                                                \
  Gathered Gather##Channel(SamplerState state,                                 \
                           Location location OPTIONAL_OFFSET) const {          \
    return operation<Gathered>(73, WHERE, number);                             \
  }                                                                            \
  Gathered Gather##Channel(SamplerState state,                                 \
                           Location location OFFSET_PARAMETER,                 \
                           out uint status) const {                            \
    return operation<Gathered>(73, WHERE, number, STATUS);                     \
  }                                                                            \
  Gathered GatherCmp##Channel(SamplerComparisonState state, Location location, \
                              float compareValue OPTIONAL_OFFSET) const {      \
    return operation<Gathered>(74, WHERE, number, compareValue);               \
  }                                                                            \
  Gathered GatherCmp##Channel(SamplerComparisonState state, Location location, \
                              float compareValue OFFSET_PARAMETER,             \
                              out uint status) const {                         \
    return operation<Gathered>(74, WHERE, number, compareValue, STATUS);       \
  }

GATHER(, 0)
GATHER(Red, 0)
GATHER(Green, 1)
GATHER(Blue, 2)
GATHER(Alpha, 3)

#undef GATHER
#undef WHERE
