// RUN: dxstep %s -E mesh | FileCheck %s
// RUN: dxstep %s -E launch | FileCheck %s --check-prefix=LAUNCH
// RUN: dxstep %s -E seen --json | FileCheck %s --check-prefix=SEEN
// RUN: not dxstep %s -E unseen 2>&1 | FileCheck %s --check-prefix=UNSEEN
// RUN: not dxstep %s -T ms_6_5 -E reads 2>&1 | FileCheck %s --check-prefix=READS

struct Task { float2 scale; uint meshlets[8]; };
struct Vertex { float4 position : SV_Position; };
struct Face { uint id : ID; bool hidden : SV_CullPrimitive; };

groupshared Task Shared;

// The threads fill the payload together, so it is passed as it is.
// LAUNCH: @dx.op.barrier(i32 80, i32 9)
// LAUNCH: @dx.op.dispatchMesh.{{.*}}(i32 173, i32 8, i32 1, i32 1, ptr addrspace(3) {{.*}}@Shared)
// LAUNCH: = !{!{{[0-9]+}}, i32 40}
[numthreads(8, 1, 1)]
void launch(uint i : SV_GroupIndex) {
  Shared.meshlets[i] = i;
  GroupMemoryBarrierWithGroupSync();
  DispatchMesh(8, 1, 1, Shared);
}

// CHECK-DAG: [[I:%.*]] = {{.*}}call i32 @dx.op.threadIdInGroup.i32(i32 95, i32 0)
// CHECK-DAG: [[TASK:%.*]] = {{.*}}call ptr @dx.op.getMeshPayload.{{.*}}(i32 170)
// CHECK-DAG: @dx.op.setMeshOutputCounts(i32 168, i32 4, i32 2)
// CHECK-NOT: storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 0,
// CHECK: @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 1, float 1.0{{.*}}, i32 [[I]])
// CHECK: @dx.op.emitIndices(i32 169, i32 1, i32 0, i32 [[I]], i32 2)
// CHECK: getelementptr inbounds %struct.Task.payload, ptr [[TASK]], i32 0, i32 1, i32 [[I]]
// CHECK: @dx.op.storePrimitiveOutput.i32(i32 172, i32 0, i32 0, i8 0, i32 %{{.*}}, i32 1)
// CHECK: = !{!{{[0-9]+}}, i32 4, i32 2, i32 2, i32 40}
[numthreads(4, 1, 1)] [outputtopology("triangle")]
void mesh(uint3 id : SV_GroupThreadID, in payload Task task, out vertices Vertex v[4],
          out indices uint3 corners[2], out primitives Face faces[2]) {
  SetMeshOutputCounts(4, 2);
  v[id.x].position.y = 1;
  v[id.x].position.xzw = 0;
  corners[1] = uint3(0, id.x, 2);
  Face face = {task.meshlets[id.x], false};
  faces[1] = face;
}

// SEEN: "status": "ok"
// UNSEEN: error: {{.*}}register 0 in space 0 does not have a binding
cbuffer Counts { uint Groups; }
[RootSignature("CBV(b0, visibility = SHADER_VISIBILITY_AMPLIFICATION)")] [numthreads(1, 1, 1)]
void seen() { DispatchMesh(Groups, 1, 1, Shared); }
[RootSignature("CBV(b0, visibility = SHADER_VISIBILITY_MESH)")] [numthreads(1, 1, 1)]
void unseen() { DispatchMesh(Groups, 1, 1, Shared); }

// READS: error: the outputs of a mesh shader can only be written, not read
[numthreads(1, 1, 1)] [outputtopology("line")]
void reads(out vertices Vertex v[2]) {
  SetMeshOutputCounts(2, 0);
  v[1].position = v[0].position + 1;
}
