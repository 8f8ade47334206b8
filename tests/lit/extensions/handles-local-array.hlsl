// RUN: dxstep %s -T cs_6_6 | FileCheck %s
// Members of one array share an access, with a choice of index.

RWBuffer<uint> Bank[4] : register(u0);
RWBuffer<uint> Spare : register(u4);

[numthreads(3, 1, 1)]
void main(uint i : SV_GroupIndex) {
  RWBuffer<uint> chosen[3] = {Bank[3], Bank[1], Spare};
  chosen[i][0] = i + 1;
}

// CHECK-NOT: alloca
// CHECK: switch i32
// CHECK: ResBind { i32 4, i32 4, i32 0, i8 1 }, i32 4,
// CHECK: bufferStore.i32
// CHECK: ResBind { i32 0, i32 3, i32 0, i8 1 }, i32 %
// CHECK: bufferStore.i32
// CHECK-NOT: call void @dx.op.bufferStore
