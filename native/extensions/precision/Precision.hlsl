// A minimum-precision type is stored in 32 bits, unless -enable-16bit-types makes
// it a type of 16. Marks.cpp knows it by these names.

#pragma clang system_header

namespace hlsl {

#define ROWS(Name, Element, R)                                                 \
  typedef vector<Element, R> Name##R;                                          \
  typedef matrix<Element, R, 1> Name##R##x1;                                   \
  typedef matrix<Element, R, 2> Name##R##x2;                                   \
  typedef matrix<Element, R, 3> Name##R##x3;                                   \
  typedef matrix<Element, R, 4> Name##R##x4;
#define SHAPES(Name, Element)                                                  \
  typedef Element Name;                                                        \
  ROWS(Name, Element, 1) ROWS(Name, Element, 2) ROWS(Name, Element, 3) ROWS(Name, Element, 4)

SHAPES(min16float, half)
SHAPES(min10float, half)
#ifdef __HLSL_ENABLE_16_BIT
SHAPES(min16int, int16_t)
SHAPES(min12int, int16_t)
SHAPES(min16uint, uint16_t)
#else
SHAPES(min16int, int)
SHAPES(min12int, int)
SHAPES(min16uint, uint)
#endif

#undef ROWS
#undef SHAPES

} // namespace hlsl
