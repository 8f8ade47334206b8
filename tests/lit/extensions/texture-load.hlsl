// RUN: dxstep %s -T cs_6_6 | FileCheck %s
// Loads, subscripts, mips and samples of read-only textures, and the kinds that
// Clang cannot express.

Texture1D<float> Line : register(t0);
Texture1DArray<float> Lines : register(t1);
Texture2D Plane : register(t2);
Texture3D<float2> Volume : register(t3);
Texture2DMS<float, 4> Samples : register(t4);
Texture2DMSArray<float4> Layers : register(t5);
RWStructuredBuffer<float> Out : register(u0);

[numthreads(4, 4, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  Out[0] = Line.Load(int2(id.x, 2), 1);
  Out[1] = Lines[id.xy];
  Out[2] = Plane.mips[3][id.xy].z;
  Out[3] = Volume[id].x;
  Out[4] = Samples.Load(id.xy, 3);
  Out[5] = Layers.sample[2][id].w;
  Out[6] = Samples.GetSamplePosition(1).y;
  uint status;
  Out[7] = Plane.Load(int3(id), 0, status).x;
  Out[8] = CheckAccessFullyMapped(status);
}

// CHECK-NOT: insertelement
// CHECK: textureLoad.f32(i32 66, {{.*}}, i32 2, i32 [[X:%[0-9]+]], i32 undef, i32 undef, i32 1, i32 undef, i32 undef)
// CHECK: textureLoad.f32(i32 66, {{.*}}, i32 0, i32 [[X]], i32 [[Y:%[0-9]+]], i32 undef,
// CHECK: textureLoad.f32(i32 66, {{.*}}, i32 3, i32 [[X]], i32 [[Y]], i32 undef,
// CHECK: textureLoad.f32(i32 66, {{.*}}, i32 0, i32 [[X]], i32 [[Y]], i32 [[Z:%[0-9]+]],
// CHECK: textureLoad.f32(i32 66, {{.*}}, i32 3, i32 [[X]], i32 [[Y]], i32 undef,
// CHECK: textureLoad.f32(i32 66, {{.*}}, i32 2, i32 [[X]], i32 [[Y]], i32 [[Z]],
// CHECK: texture2DMSGetSamplePosition(i32 75, {{.*}}, i32 1)
// CHECK: checkAccessFullyMapped.i32(i32 71,
// CHECK: !"Lines", i32 0, i32 1, i32 1, i32 6, i32 0,
// CHECK: !"Samples", i32 0, i32 4, i32 1, i32 3, i32 4,
// CHECK: !"Layers", i32 0, i32 5, i32 1, i32 8, i32 0,
// TiledResources, for the status, and structured buffers
// CHECK: !{i32 0, i64 4112,
