// A source that is broken gets the errors that stock Clang gives it.
// RUN: not dxstep %s -T cs_6_6 -DSHORT=0 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not dxstep %s -T cs_6_6 -DSHORT=1 2>&1 | FileCheck %s --check-prefix=SHORT

#if SHORT
// SHORT: error: expected '>'
RWBuffer<float
#else
[numthreads(1, 1, 1)] void main() { RWTexture2D<float> image = 0; }
// MISSING: 'nowhere.h' file not found
#include "nowhere.h"
#endif
