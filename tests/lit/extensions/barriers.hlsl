// RUN: dxstep %s -T cs_6_8 -E compute | FileCheck %s
// RUN: dxstep %s -T cs_6_8 -E compute -Od | FileCheck %s
// RUN: dxstep %s -T ps_6_0 -E pixel | FileCheck %s --check-prefix=PIXEL
// RUN: not dxstep %s -T cs_6_8 -E variable 2>&1 | FileCheck %s --check-prefix=VARIABLE

RWStructuredBuffer<uint> Out : register(u1);

[numthreads(4, 1, 1)]
void compute(uint i : SV_GroupIndex) {
  Out[i] = i;
  // CHECK: call void @dx.op.barrierByMemoryType(i32 244, i32 3, i32 3)
  Barrier(UAV_MEMORY | GROUP_SHARED_MEMORY, GROUP_SYNC | GROUP_SCOPE);
  // CHECK: call void @dx.op.barrierByMemoryHandle(i32 245, %dx.types.Handle {{.*}}, i32 4)
  Barrier(Out, DEVICE_SCOPE);
}

void pixel() {
  Out[0] = 1;
  // PIXEL: call void @dx.op.barrier(i32 80, i32 2)
  DeviceMemoryBarrier();
}

[numthreads(4, 1, 1)]
void variable(uint i : SV_GroupIndex) {
  // VARIABLE: error: the flags of a Barrier must be constants
  Barrier(UAV_MEMORY, i);
}
