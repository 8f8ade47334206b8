// The six stages, what they hand each other, and their system values.
// RUN: dxstep %s -T lib_6_5 | FileCheck %s
// RUN: dxstep %s -T lib_6_6 -Od | FileCheck %s --check-prefix=PLAIN

RaytracingAccelerationStructure Scene : register(t3, space1);
RWStructuredBuffer<float> Out : register(u0);

struct Inner { float2x2 Turn; };
struct Load { float3 Colour; uint Steps[2]; Inner Nested; };
struct Spot { float Depth; bool Inside; };

// CHECK-LABEL: define void @launch()
// CHECK: [[LOAD:%.*]] = alloca %struct.Load.payload
// CHECK: call void @dx.op.traceRay.struct.Load.payload(i32 157, %dx.types.Handle %{{.*}}, i32 5, i32 255, i32 1, i32 2, i32 3, float 4.000000e+00, float 5.000000e+00, float 6.000000e+00, float 7.000000e+00, float 8.000000e+00, float 9.000000e+00, float 1.000000e+01, float 1.100000e+01, ptr {{.*}}[[LOAD]])
// CHECK: getelementptr inbounds %struct.Load.payload, ptr [[LOAD]], i32 0, i32 0, i32 2
// CHECK: call void @dx.op.callShader.struct.Spot.payload(i32 159, i32 12,
// PLAIN: @dx.op.traceRay.struct.Load.payload(i32 157,
[shader("raygeneration")]
void launch() {
  RayDesc ray = {4, 5, 6, 7, 8, 9, 10, 11};
  Load load = (Load)0;
  TraceRay(Scene, RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH, 0xff, 1, 2, 3, ray, load);
  Spot spot = {load.Colour.z, true};
  CallShader(12, spot);
  Out[DispatchRaysIndex().y] = spot.Depth;
}

// CHECK-LABEL: define void @sphere()
// CHECK: call i1 @dx.op.reportHit.struct.Spot.payload(i32 158, float %{{.*}}, i32 7,
[shader("intersection")]
void sphere() {
  Spot spot = {ObjectRayOrigin().x, false};
  ReportHit(RayTMin(), 7, spot);
}

void giveUp(inout Load load) {
  load.Steps[1] = 99;
  IgnoreHit();
}

// The write counts, although the function that makes it never returns.
// CHECK-LABEL: define void @filter(
// CHECK: [[STEP:%.*]] = getelementptr inbounds %struct.Load.payload, ptr %load, i32 0, i32 1, i32 1
// CHECK-NEXT: store i32 99, ptr [[STEP]]
// CHECK-NEXT: call void @dx.op.ignoreHit(i32 155)
// CHECK-NEXT: unreachable
[shader("anyhit")]
void filter(inout Load load, Spot spot) {
  if (spot.Inside)
    giveUp(load);
}

// Row 1 and column 3 of the 3x4 matrix, twice.
// CHECK-LABEL: define void @shade(
// CHECK-DAG: @dx.op.objectToWorld.f32(i32 151, i32 1, i8 3)
// CHECK-DAG: @dx.op.worldToObject.f32(i32 152, i32 1, i8 3)
// CHECK-DAG: [[INDEX:%.*]] = {{.*}} @dx.op.geometryIndex.i32(i32 213)
// CHECK-DAG: ptr %load, i32 0, i32 1, i32 [[INDEX]]
[shader("closesthit")]
void shade(inout Load load, in BuiltInTriangleIntersectionAttributes hit) {
  load.Colour = float3(ObjectToWorld3x4()[1][3], WorldToObject4x3()[3][1], hit.barycentrics.y);
  load.Steps[GeometryIndex()] = InstanceID();
}

// A component that is not written is not touched.
// CHECK-LABEL: define void @sky(
// CHECK-NOT: load float
// CHECK: ptr %load, i32 0, i32 0, i32 1
// CHECK-NEXT: store float 2.000000e+00
// CHECK-NEXT: ret void
[shader("miss")]
void sky(inout Load load : SV_RayPayload) { load.Colour.y = 2; }

[shader("callable")]
void helper(inout Spot unused) {}

// CHECK-DAG: !"Scene", i32 1, i32 3, i32 1, i32 16,
// CHECK-DAG: !{i32 8, i32 9, i32 6, i32 36, i32 7, i32 8}
// CHECK-DAG: !{i32 8, i32 11, i32 6, i32 36}
// CHECK-DAG: !{i32 8, i32 12, i32 6, i32 8}
