// A discard changes which lanes a wave operation sees.
// RUN: dxstep %s -T ps_6_6 | FileCheck %s --check-prefixes=CHECK,NEW
// RUN: dxstep %s -T ps_6_0 | FileCheck %s --check-prefixes=CHECK,OLD

float4 main(float v : V) : SV_Target {
  // CHECK: @dx.op.waveReadLaneFirst.f32(i32 118,
  // CHECK: @dx.op.waveActiveOp.f32(i32 119,
  const float first = WaveReadLaneFirst(v), sum = WaveActiveSum(v);
  // CHECK: @dx.op.discard(i32 82,
  clip(v);
  // CHECK-DAG: @dx.op.waveReadLaneFirst.f32(i32 118,
  // CHECK-DAG: @dx.op.waveActiveOp.f32(i32 119,
  // NEW-DAG: @dx.op.isHelperLane.i1(i32 221)
  // OLD-DAG: @dx.op.coverage.i32(i32 91)
  return float4(first - WaveReadLaneFirst(v), sum, WaveActiveSum(v), IsHelperLane());
}
