// RUN: dxstep %s -T cs_6_6 | FileCheck %s
// Atomics stay instructions, and follow their arrays as LLVM reshapes them.

groupshared uint Least;
groupshared int Grid[4][4];
groupshared uint4 Lanes[2];
groupshared uint64_t Wide;
RWStructuredBuffer<uint> Out : register(u0);

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  uint old;
  InterlockedMin(Least, i, old);
  InterlockedMax(Grid[i][2], -1);
  InterlockedAnd(Grid[1][3], 6);
  InterlockedCompareExchange(Lanes[1].z, old, 5, old);
  InterlockedXor(Wide, 1);
  Out[i] = old;
}

// CHECK: [[OLD:%[0-9]+]] = atomicrmw umin ptr addrspace(3) @Least,
// CHECK: atomicrmw max ptr addrspace(3) %{{.*}}, i32 -1
// CHECK: [[CELL:%[0-9]+]] = getelementptr inbounds [16 x i32], {{.*}}, i32 0, i32 7
// CHECK: atomicrmw and ptr addrspace(3) [[CELL]], i32 6
// CHECK: [[LANE:%[0-9]+]] = getelementptr inbounds [8 x i32], {{.*}}, i32 0, i32 6
// CHECK: cmpxchg ptr addrspace(3) [[LANE]], i32 [[OLD]], i32 5
// CHECK: atomicrmw xor ptr addrspace(3) @Wide, i64 1
// 0x10100010: with Int64Ops and AtomicInt64OnGroupShared
// CHECK: !{i32 0, i64 269484048,
