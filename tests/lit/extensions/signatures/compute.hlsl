// Thread IDs that are signed, in a struct, or marked `in`.
// RUN: dxstep %s -T cs_6_0 | FileCheck %s
// RUN: dxstep %s -T cs_6_0 -E marked | FileCheck %s --check-prefix=MARKED

RWBuffer<int> Out;

struct Thread {
  int2 id : SV_DispatchThreadID;
  int index : SV_GroupIndex;
};

[numthreads(4, 2, 1)]
void main(Thread thread) { Out[thread.index] = thread.id.y >> 1; }

[numthreads(1, 1, 1)]
void marked(in uint3 group : SV_GroupID) { Out[0] = group.z; }

// CHECK: [[Y:%.*]] = call i32 @dx.op.threadId.i32(i32 93, i32 1)
// CHECK: ashr i32 [[Y]], 1
// CHECK: !{i32 4, i32 2, i32 1}
// MARKED: @dx.op.groupId.i32(i32 94, i32 2)
