// RUN: dxstep %s -T cs_6_0 | FileCheck %s
// The last integer is the channel. Four offsets make four gathers.

Texture2D<uint2> Plane : register(t0);
Texture2DArray<float> Depths : register(t1);
TextureCube Sky : register(t2);
SamplerState Point : register(s0);
SamplerComparisonState Shadow : register(s1);
RWStructuredBuffer<float4> Out : register(u0);

[numthreads(2, 2, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  float3 at = id;
  Out[0] = Plane.GatherGreen(Point, at.xy, int2(1, -1));
  Out[1] = Sky.GatherAlpha(Point, at);
  Out[2] = Depths.GatherCmp(Shadow, at, 0.5);
  Out[3] = Depths.GatherRed(Point, at, int2(1, 2), int2(3, 4), int2(5, 6), int2(7, 0));
}

// CHECK: textureGather.i32(i32 73, {{.*}}, i32 1, i32 -1, i32 1)
// CHECK: textureGather.f32(i32 73, {{.*}}, i32 undef, i32 undef, i32 3)
// CHECK: textureGatherCmp.f32(i32 74, {{.*}}, i32 0, i32 0, i32 0, float 5.000000e-01)
// CHECK: textureGather.f32(i32 73, {{.*}}, i32 1, i32 2, i32 0)
// CHECK: extractvalue {{.*}}, 0
// CHECK: textureGather.f32(i32 73, {{.*}}, i32 3, i32 4, i32 0)
// CHECK: extractvalue {{.*}}, 1
// CHECK: textureGather.f32(i32 73, {{.*}}, i32 5, i32 6, i32 0)
// CHECK: extractvalue {{.*}}, 2
// CHECK: textureGather.f32(i32 73, {{.*}}, i32 7, i32 0, i32 0)
// CHECK: extractvalue {{.*}}, 3
