// RUN: dxstep %s -T cs_6_8 | FileCheck %s
// Every form of sampling. A cube has no offsets.

Texture1DArray<float> Lines : register(t0);
Texture2D<float> Depth : register(t1);
Texture3D Volume : register(t2);
TextureCube<float> Sky : register(t3);
TextureCubeArray<float> Probes : register(t4);
SamplerState Linear : register(s0);
SamplerComparisonState Shadow : register(s1);
RWStructuredBuffer<float> Out : register(u0);

[numthreads(2, 2, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  float3 at = id;
  Out[0] = Lines.Sample(Linear, at.xy, 1);
  Out[1] = Volume.SampleLevel(Linear, at, 2, int3(1, 2, 3)).w;
  Out[2] = Sky.SampleBias(Linear, at, 0.5, 4);
  Out[3] = Probes.SampleGrad(Linear, float4(at, 1), at, at);
  Out[4] = Depth.SampleCmp(Shadow, at.xy, 0.5);
  Out[5] = Sky.SampleCmpLevelZero(Shadow, at, 0.5);
  Out[6] = Depth.SampleCmpLevel(Shadow, at.xy, 0.5, 2);
  Out[7] = Depth.SampleCmpGrad(Shadow, at.xy, 0.5, at.xy, at.yz);
  Out[8] = Depth.SampleCmpBias(Shadow, at.xy, 0.5, 1);
  Out[9] = Volume.CalculateLevelOfDetailUnclamped(Linear, at);
}

// CHECK: sample.f32(i32 60, {{.*}}, float undef, float undef, i32 1, i32 undef, i32 undef, float undef)
// CHECK: sampleLevel.f32(i32 62, {{.*}}, i32 1, i32 2, i32 3, float 2.0
// CHECK: sampleBias.f32(i32 61, {{.*}}, i32 undef, i32 undef, i32 undef, float 5.000000e-01, float 4.0
// CHECK: sampleGrad.f32(i32 63, {{.*}}, float 1.000000e+00, i32 undef, i32 undef, i32 undef,
// CHECK: sampleCmp.f32(i32 64, {{.*}}, i32 0, i32 0, i32 undef, float 5.000000e-01, float undef)
// CHECK: sampleCmpLevelZero.f32(i32 65, {{.*}}, i32 undef, i32 undef, i32 undef, float 5.000000e-01)
// CHECK: sampleCmpLevel.f32(i32 224, {{.*}}, float 5.000000e-01, float 2.0
// CHECK: sampleCmpGrad.f32(i32 254,
// CHECK: sampleCmpBias.f32(i32 255, {{.*}}, float 5.000000e-01, float 1.0
// CHECK: calculateLOD.f32(i32 81, {{.*}}, i1 false)
// CHECK: !"Linear", i32 0, i32 0, i32 1, i32 0, null}
// CHECK: !"Shadow", i32 0, i32 1, i32 1, i32 1, null}
// 0x2600001010: with TiledResources, AdvancedTextureOps and SampleCmpWithGradientOrBias
// CHECK: !{i32 0, i64 163208761360,
