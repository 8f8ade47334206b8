// RUN: dxstep %s -T ps_6_6 | FileCheck %s
// A function that is never called reads the sampler, so its global outlives the optimizer.

Texture2D<float> Shadow;
SamplerComparisonState Compare;

float lit(float3 place) { return Shadow.SampleCmpLevelZero(Compare, place.xy, place.z); }
float unused(float3 place) { return lit(place.zyx); }

float4 main(float3 place : PLACE) : SV_Target { return lit(place); }

// CHECK: [[COMPARE:%.*]] = call %dx.types.Handle @dx.op.annotateHandle({{.*}} { i32 32782, i32 0 })
// CHECK: @dx.op.sampleCmpLevelZero.f32(i32 65, %dx.types.Handle %{{.*}}, %dx.types.Handle [[COMPARE]],
