// Up to HLSL 2018, a loop's variable outlives the loop and may be declared again.
// RUN: dxstep %s -T cs_6_0 -HV 2018 | FileCheck %s
// RUN: not dxstep %s -T cs_6_0 -HV 2021 2>&1 | FileCheck %s --check-prefix=NEW

RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)]
void main() {
  [unroll] for (int i = 0, j = 1; i < 3; ++i) j *= 2;
  // NEW: error: use of undeclared identifier 'i'
  // CHECK: bufferStore.i32({{.*}}, i32 0, i32 0, i32 11,
  Out[0] = i + j;
  for (uint i = 10; i < 14; ++i) {}
  // CHECK: bufferStore.i32({{.*}}, i32 1, i32 0, i32 14,
  Out[1] = i;
  switch (i) {
  case 14:
    for (int k = 0; k < 5; ++k) {}
    // CHECK: bufferStore.i32({{.*}}, i32 2, i32 0, i32 5,
    Out[2] = k;
    break;
  default:
    break;
  }
}
