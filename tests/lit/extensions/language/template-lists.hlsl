// A template can have calls in a constructor or a list. Each is made once, and in order.
// RUN: dxstep %s -T cs_6_6 | FileCheck %s

RWBuffer<uint4> Out : register(u0);

uint next(inout uint count, uint step) { return count += step; }
uint2 twice(inout uint count, uint step) { return uint2(1, 10) * next(count, step); }
struct Both { uint2 Pair; uint Last; };

template <uint Step> uint4 make(uint extra) {
  uint count = 0;
  Both both = {twice(count, Step), next(count, extra)};
  return uint4(uint2(next(count, Step), both.Last), both.Pair);
}

// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 7, i32 5, i32 2, i32 20, i8 15)
[numthreads(1, 1, 1)]
void main() { Out[0] = make<2>(3); }
