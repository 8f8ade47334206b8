// RUN: dxstep %s -T cs_6_0 | FileCheck %s
// The number of levels or samples is the last field, whatever the shape.

Texture2D Plane : register(t0);
TextureCubeArray<float> Cubes : register(t1);
Texture2DMS<float4> Samples : register(t2);
RWTexture3D<float> Volume : register(u1);
RWStructuredBuffer<float> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  float width, height, levels;
  Plane.GetDimensions(2, width, height, levels);
  Out[0] = levels;
  uint3 size;
  Cubes.GetDimensions(size.x, size.y, size.z);
  Out[1] = size.z;
  Samples.GetDimensions(size.x, size.y, size.z);
  Out[2] = size.z;
  Volume.GetDimensions(size.x, size.y, size.z);
  Out[3] = size.y;
}

// CHECK: [[PLANE:%[0-9]+]] = {{.*}} @dx.op.getDimensions(i32 72, {{.*}}, i32 2)
// CHECK: extractvalue %dx.types.Dimensions [[PLANE]], 3
// CHECK: [[CUBES:%[0-9]+]] = {{.*}} @dx.op.getDimensions(i32 72, {{.*}}, i32 0)
// CHECK: extractvalue %dx.types.Dimensions [[CUBES]], 2
// CHECK: [[SAMPLES:%[0-9]+]] = {{.*}} @dx.op.getDimensions(i32 72, {{.*}}, i32 undef)
// CHECK: extractvalue %dx.types.Dimensions [[SAMPLES]], 3
// CHECK: [[VOLUME:%[0-9]+]] = {{.*}} @dx.op.getDimensions(i32 72, {{.*}}, i32 0)
// CHECK: extractvalue %dx.types.Dimensions [[VOLUME]], 1
// CHECK: !"Cubes", i32 0, i32 1, i32 1, i32 9,
