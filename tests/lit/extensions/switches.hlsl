// RUN: dxstep %s -T cs_6_6 | FileCheck %s

globallycoherent RWStructuredBuffer<uint> Out;

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  switch (Out[lane] & 255) {
  case 7: Out[8] += 3; break;
  case 200: Out[9] *= lane; break;
  }
}

// CHECK: [[LOW:%.*]] = and i32 %{{.*}}, 255
// CHECK-NEXT: switch i32 [[LOW]]
// CHECK-NEXT: i32 7, label
// CHECK-NEXT: i32 200, label
