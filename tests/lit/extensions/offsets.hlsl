// RUN: dxstep %s -T cs_6_6 | FileCheck %s
// RUN: dxstep %s -T cs_6_6 -Od | FileCheck %s --check-prefix=ROWS
// A step along the diagonal is a row and a column: 20 and 4 bytes.

globallycoherent RWStructuredBuffer<uint> Out;
struct Light { uint Kind; float4 Color, Place; };
cbuffer Scene { Light Lights[5]; };
groupshared uint Grid[5][5];

[numthreads(5, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  Out[lane] = Grid[lane][lane] + Lights[lane].Kind;
}

// CHECK: [[LANE:%.*]] = call i32 @dx.op.flattenedThreadIdInGroup
// CHECK-DAG: mul i32 [[LANE]], 20
// CHECK-DAG: mul i32 [[LANE]], 4

// ROWS: [[ROW:%.*]] = mul i32 %{{.*}}, 3
// ROWS: @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %{{.*}}, i32 [[ROW]])
