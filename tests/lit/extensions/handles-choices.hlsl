// RUN: dxstep %s -T cs_6_6 | FileCheck %s
// The optimizer merges the two loads into one through a phi of pointers.

RWStructuredBuffer<int> Even : register(u0);
RWStructuredBuffer<int> Odd : register(u1);
RWStructuredBuffer<int> Out : register(u2);

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  int value;
  if (i & 1)
    value = Odd[i];
  else
    value = Even[i];
  Out[i] = value;
}

// CHECK-NOT: phi ptr
// CHECK: [[ODD:%[0-9]+]] = call {{.*}}rawBufferLoad.i32
// CHECK: [[FIRST:%[0-9]+]] = extractvalue {{.*}} [[ODD]], 0
// CHECK: [[EVEN:%[0-9]+]] = call {{.*}}rawBufferLoad.i32
// CHECK: [[SECOND:%[0-9]+]] = extractvalue {{.*}} [[EVEN]], 0
// CHECK: [[VALUE:%[0-9]+]] = phi i32 [ [[FIRST]], {{.*}} ], [ [[SECOND]],
// CHECK: rawBufferStore.i32({{.*}}, i32 0, i32 [[VALUE]],
