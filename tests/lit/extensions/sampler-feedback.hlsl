// RUN: dxstep %s -T ps_6_5 -Fo %t | FileCheck %s
// RUN: obj2yaml %t | FileCheck %s --check-prefix=PARTS

FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> Levels : register(u0);
FeedbackTexture2DArray<SAMPLER_FEEDBACK_MIP_REGION_USED> Regions : register(u1);
Texture2D<float4> Image : register(t0);
Texture2DArray<float> Layers : register(t1);
SamplerState Linear : register(s0);

void main(float3 uv : UV) {
  // CHECK: @dx.op.writeSamplerFeedback(i32 174, {{.*}}, float undef, float undef, float undef)
  Levels.WriteSamplerFeedback(Image, Linear, uv.xy);
  // CHECK: @dx.op.writeSamplerFeedbackBias(i32 175, {{.*}}, float 1.000000e+00, float 2.000000e+00)
  Levels.WriteSamplerFeedbackBias(Image, Linear, uv.xy, 1, 2);
  // CHECK: @dx.op.writeSamplerFeedbackLevel(i32 176, {{.*}}, float undef, float 3.000000e+00)
  Regions.WriteSamplerFeedbackLevel(Layers, Linear, uv, 3);
  // CHECK: @dx.op.writeSamplerFeedbackGrad(i32 177,
  Regions.WriteSamplerFeedbackGrad(Layers, Linear, uv, uv.xy, uv.yx);
}

// CHECK: !"Levels", i32 0, i32 0, i32 1, i32 17, {{.*}}, [[MIN_MIP:![0-9]+]]}
// CHECK: [[MIN_MIP]] = !{i32 2, i32 0}
// CHECK: !"Regions", i32 0, i32 1, i32 1, i32 18, {{.*}}, [[REGION:![0-9]+]]}
// CHECK: [[REGION]] = !{i32 2, i32 1}
// PARTS-COUNT-2: UAVTyped
