// RUN: dxstep %s -T cs_6_6 | FileCheck %s --implicit-check-not="bitcast ptr"

RWStructuredBuffer<float> Out;
groupshared uint Depths[4];
groupshared float Latest[4];

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  float last;
  InterlockedMax(Depths[lane], asuint(Out[lane]));
  InterlockedExchange(Latest[1], Out[lane], last);
  GroupMemoryBarrierWithGroupSync();
  Out[lane] = asfloat(Depths[0]) + Latest[lane] + last;
}

// CHECK: @Latest = {{.*}} [4 x i32]
// CHECK: [[WORD:%.*]] = load i32, ptr addrspace(3)
// CHECK-NEXT: bitcast i32 [[WORD]] to float
