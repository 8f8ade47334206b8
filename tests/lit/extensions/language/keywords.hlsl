// Words and attributes of DXC's, which stay ordinary names where they are used as such.
// RUN: dxstep %s -T ps_6_0 2>&1 | FileCheck %s

#define HINTS [Loop] [fastopt] [allow_uav_condition]

uniform dword Count;

min16float4 main(linear float2 uv : UV) : SV_Target {
  float sample = uv.x, linear = uv.y, precise = 0;
  uint loop = 1, table[2] = {1, 2};
  HINTS for (uint i = 0; i < Count; ++i)
    precise = precise * sample + table[loop];
  // CHECK-DAG: call void @dx.op.discard(i32 82, i1 true)
  [unroll] if (linear < 0) discard;
  return precise;
}
// CHECK-DAG: !"llvm.loop.unroll.disable"
