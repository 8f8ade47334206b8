// DXIL allows these operations where LLVM says "Invalid stage".
// RUN: dxstep %s -T lib_6_3 -DLIBRARY | FileCheck %s --check-prefix=LIBRARY
// RUN: dxstep %s -T cs_6_6 | FileCheck %s
// RUN: not dxstep %s -T cs_6_5 2>&1 | FileCheck %s --check-prefix=OLD

RWBuffer<float> Out : register(u0);

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex, uint3 group : SV_GroupID) {
#ifdef LIBRARY
  // LIBRARY-DAG: @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  // LIBRARY-DAG: @dx.op.groupId.i32(i32 94, i32 1)
  Out[i] = group.y;
#else
  // CHECK: @dx.op.unary.f32(i32 85,
  // OLD: needs a pixel shader, or a compute shader of model 6.6
  Out[i] = ddx_fine(Out[i]);
#endif
}
