// RUN: dxstep %s -T cs_6_7 | FileCheck %s
// A plain subscript means sample 0.

RWTexture2DMS<float2, 4> Samples : register(u0);

[numthreads(2, 2, 1)]
void main(uint2 id : SV_DispatchThreadID) {
  Samples.sample[3][id] = Samples[id];
  Samples[id] = Samples.Load(id, 2);
}

// CHECK: textureLoad.f32(i32 66, %dx.types.Handle %{{[0-9]+}}, i32 0,
// CHECK: textureStoreSample.f32(i32 225, {{.*}}, i8 15, i32 3)
// CHECK: textureLoad.f32(i32 66, %dx.types.Handle %{{[0-9]+}}, i32 2,
// CHECK: textureStoreSample.f32(i32 225, {{.*}}, i8 15, i32 0)
// 0xe00002000: with AdvancedTextureOps and WriteableMSAATextures
// CHECK: !{i32 0, i64 60129550336,
