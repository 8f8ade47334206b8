// -E alone chooses the entry point, which may take a thread's ID twice.
// RUN: dxstep %s -T cs_6_0 -E once | FileCheck %s
// RUN: dxstep %s -T cs_6_0 -E twice | FileCheck %s

struct Pair { uint first, second; };
StructuredBuffer<Pair> From;
RWStructuredBuffer<Pair> To;

[shader("compute")] [numthreads(4, 1, 1)]
void once(uint3 id : SV_GroupThreadID) { To[id.x] = From[id.y]; }

[shader("compute")] [numthreads(4, 1, 1)]
void twice(uint3 id : SV_GroupThreadID, uint3 again : SV_GroupThreadID) { To[id.x] = From[again.y]; }

// CHECK: @dx.op.threadIdInGroup.i32(i32 95, i32 1)
// A copy of eight bytes needs no 64-bit integers.
// CHECK: !{i32 0, i64 16,
