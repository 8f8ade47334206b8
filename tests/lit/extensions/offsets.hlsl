// RUN: dxstep %s -T cs_6_6 | FileCheck %s
// A step along the diagonal is a row and a column: 20 and 4 bytes.

globallycoherent RWStructuredBuffer<uint> Out;
groupshared uint Grid[5][5];

[numthreads(5, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  Out[lane] = Grid[lane][lane];
}

// CHECK: [[LANE:%.*]] = call i32 @dx.op.flattenedThreadIdInGroup
// CHECK-DAG: mul i32 [[LANE]], 20
// CHECK-DAG: mul i32 [[LANE]], 4
