// RUN: dxstep %s -T ps_6_6 | FileCheck %s --implicit-check-not="allocateRayQuery(i32 178"
// RUN: dxstep %s -T ps_6_6 -Od | FileCheck %s --check-prefix=PLAIN
// RUN: not dxstep %s -T ps_6_4 -DBOUND 2>&1 | FileCheck %s --check-prefix=OLD

RaytracingAccelerationStructure Bound;
typedef RayQuery<RAY_FLAG_CULL_OPAQUE> Query;

void start(Query copy, float3 from) {
#ifdef BOUND
  RaytracingAccelerationStructure scene = Bound;
#else
  RaytracingAccelerationStructure scene = ResourceDescriptorHeap[4];
#endif
  RayDesc ray = {from, 0, 0, 0, 1, 10};
  copy.TraceRayInline(scene, RAY_FLAG_NONE, 3, ray);
}

// A copy is the same query, and one that nothing uses is not made.
// CHECK: [[QUERY:%.*]] = {{.*}}call i32 @dx.op.allocateRayQuery(i32 178, i32 64)
// CHECK: [[SCENE:%.*]] = {{.*}}annotateHandle({{.*}} { i32 16, i32 0 })
// CHECK: @dx.op.rayQuery_TraceRayInline(i32 179, i32 [[QUERY]], %dx.types.Handle [[SCENE]], i32 0, i32 3,
// CHECK-DAG: @dx.op.rayQuery_Proceed.i1(i32 180, i32 [[QUERY]])
// CHECK-DAG: @dx.op.rayQuery_CommitProceduralPrimitiveHit(i32 183, i32 [[QUERY]], float 2.000000e+00)
// CHECK-DAG: @dx.op.rayQuery_StateMatrix.f32(i32 189, i32 [[QUERY]], i32 2, i8 3)
// CHECK-DAG: @dx.op.rayQuery_StateVector.f32(i32 194, i32 [[QUERY]], i8 1)
// CHECK-DAG: @dx.op.rayQuery_StateScalar.i32(i32 208, i32 [[QUERY]])
// PLAIN: @dx.op.allocateRayQuery(i32 178, i32 64)
// OLD: needs shader model 6.5
float3 main(float3 from : FROM) : SV_Target {
  Query unused, query = RayQuery<RAY_FLAG_CULL_OPAQUE>();
  start(query, from);
  while (query.Proceed())
    query.CommitProceduralPrimitiveHit(2);
  return float3(query.CommittedWorldToObject4x3()[3][2], query.CommittedTriangleBarycentrics().y,
                query.CommittedInstanceID());
}
