// RUN: dxstep %s -E hull | FileCheck %s
// RUN: dxstep %s -E place | FileCheck %s --check-prefix=DOMAIN
// RUN: not dxstep %s -T hs_6_0 -E lost 2>&1 | FileCheck %s --check-prefix=LOST

struct Point { float3 position : POSITION; float weight : WEIGHT; };
struct Constants {
  float edges[4] : SV_TessFactor;
  float inside[2] : SV_InsideTessFactor;
  float3 center : CENTER;
};
cbuffer Detail : register(b0) { float Level; }
// Both phases bind it, and neither uses it.
cbuffer Unused : register(b0) { float Other; }

Constants divide(const OutputPatch<Point, 4> made, InputPatch<Point, 8> given) {
  Constants c = (Constants)0;
  c.edges[2] = made[3].weight * Level;
  c.center = given[7].position;
  return c;
}

// CHECK-LABEL: define void @hull()
// CHECK: [[I:%.*]] = {{.*}}call i32 @dx.op.outputControlPointID.i32(i32 107)
// CHECK: @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 [[I]])
// CHECK-LABEL: define void @divide_of_hull()
// CHECK-DAG: @dx.op.loadOutputControlPoint.f32(i32 103, i32 1, i32 0, i8 0, i32 3)
// CHECK-DAG: [[Z:%.*]] = {{.*}}call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 2, i32 7)
// CHECK: @dx.op.storePatchConstant.f32(i32 106, i32 2, i32 0, i8 2, float [[Z]])
// The factors take the last column, and the center fits beside them.
// CHECK: !"SV_TessFactor", i8 9, i8 25, !{{.*}}, i8 0, i32 4, i8 1, i32 0, i8 3,
// CHECK: !"SV_InsideTessFactor", i8 9, i8 26, !{{.*}}, i8 0, i32 2, i8 1, i32 4, i8 3,
// CHECK: !"CENTER", i8 9, i8 0, !{{.*}}, i8 0, i32 1, i8 3, i32 0, i8 0,
// CHECK: = !{ptr @divide_of_hull, i32 8, i32 4, i32 3, i32 3, i32 4, float 1.600000e+01}
[domain("quad")] [partitioning("fractional_odd")] [outputtopology("triangle_ccw")]
[outputcontrolpoints(4)] [patchconstantfunc("divide")] [maxtessfactor(16.0)]
Point hull(InputPatch<Point, 8> given, uint i : SV_OutputControlPointID) {
  Point p = given[i];
  p.weight *= Level;
  return p;
}

// DOMAIN-DAG: @dx.op.domainLocation.f32(i32 105, i8 1)
// DOMAIN-DAG: @dx.op.loadPatchConstant.f32(i32 104, i32 2, i32 0, i8 0)
// DOMAIN-DAG: @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 2)
[domain("quad")]
float4 place(Constants c, const OutputPatch<Point, 4> made, float2 at : SV_DomainLocation)
    : SV_Position {
  return float4(at.y, c.center.x, made[2].weight, 1);
}

// LOST: error: the patch constant function 'devide' is not defined
[domain("quad")] [partitioning("integer")] [outputtopology("point")]
[outputcontrolpoints(4)] [patchconstantfunc("devide")]
Point lost(InputPatch<Point, 8> given) { return given[0]; }
