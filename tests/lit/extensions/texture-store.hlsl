// RUN: dxstep %s -T cs_6_6 | FileCheck %s
// Writable textures of every shape. A store always has four values, and one to a
// single component reads the texel first.

RWTexture1D<float> Line : register(u0);
RWTexture1DArray<uint> Lines : register(u1);
RWTexture2D<float4> Plane : register(u2);
RWTexture2DArray<int2> Planes : register(u3);
RWTexture3D<float3> Volume : register(u4);

[numthreads(4, 4, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  Line[id.x] = 1.5;
  Lines[id.xy] = 7;
  Plane[id.xy].y = Line.Load(id.y);
  Planes[id] = int2(3, 4);
  Volume[id] += 2;
}

// CHECK: textureStore.f32(i32 67, %dx.types.Handle %{{.*}}, i32 [[X:%[0-9]+]], i32 undef, i32 undef, float 1.5
// CHECK: textureStore.i32(i32 67, {{.*}}, i32 [[X]], i32 [[Y:%[0-9]+]], i32 undef, i32 7, i32 7, i32 7, i32 7, i8 15)
// CHECK: textureLoad.f32(i32 66, {{.*}}, i32 undef, i32 [[Y]], i32 undef, i32 undef,
// CHECK: textureLoad.f32(i32 66, {{.*}}, i32 undef, i32 [[X]], i32 [[Y]], i32 undef,
// CHECK: textureStore.f32(i32 67, {{.*}}, i32 [[X]], i32 [[Y]], i32 undef,
// CHECK: textureStore.i32(i32 67, {{.*}}, i32 3, i32 4, i32 3, i32 4, i8 15)
// CHECK: !"Lines", i32 0, i32 1, i32 1, i32 6,
// CHECK: !"Volume", i32 0, i32 4, i32 1, i32 4,
// TypedUAVLoadAdditionalFormats
// CHECK: !{i32 0, i64 8192,
