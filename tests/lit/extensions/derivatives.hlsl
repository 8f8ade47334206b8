// RUN: dxstep %s -T ps_6_0 | FileCheck %s
// CHECK-DAG: call %dx.types.ResRet.f32 @dx.op.sample.f32
// CHECK-DAG: call float @dx.op.unary.f32(i32 83
// CHECK: br i1
// CHECK: @dx.op.bufferStore

Texture2D<float4> T;
SamplerState S;
RWBuffer<float4> Out;

float4 main(float2 uv : TEXCOORD) : SV_Target {
  float4 color = T.Sample(S, uv * 2) + ddx_coarse(uv.x * uv.y);
  if (uv.x < 0.5)
    Out[0] = color;
  return 0;
}
