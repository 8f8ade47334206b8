// Offsets become constants without the optimizer too, as they do in DXC.
// RUN: dxstep %s -T ps_6_0 -Od -E square | FileCheck %s --check-prefix=SQUARE
// RUN: dxstep %s -T ps_6_0 -Od -Zi -E square | FileCheck %s --check-prefix=SQUARE
// RUN: dxstep %s -T ps_6_0 -Od -E table | FileCheck %s --check-prefix=TABLE
// RUN: dxstep %s -T ps_6_0 -Od -E filled | FileCheck %s --check-prefix=TABLE
// RUN: dxstep %s -T ps_6_7 -Od -E kept | FileCheck %s --check-prefix=KEPT

Texture2D<float> Depth;
Texture3D<float> Fog;
SamplerComparisonState Compare;
SamplerState Smooth;

// SQUARE: call {{.*}}sampleCmpLevelZero{{.*}}, i32 -1, i32 -1, i32 undef
// SQUARE: call {{.*}}sampleCmpLevelZero{{.*}}, i32 0, i32 -1, i32 undef
// SQUARE: call {{.*}}sampleCmpLevelZero{{.*}}, i32 -1, i32 0, i32 undef
// SQUARE: call {{.*}}sampleCmpLevelZero{{.*}}, i32 0, i32 0, i32 undef
// SQUARE-NOT: call {{.*}}sampleCmpLevelZero
float square(float3 at : AT) : SV_Target {
  float sum = 0;
  [unroll] for (int y = -1; y < 1; ++y)
    for (float x = -1; x < 1; ++x)
      sum += Depth.SampleCmpLevelZero(Compare, at.xy, at.z, int2(x, y));
  return sum;
}

// TABLE: call {{.*}}sample.f32{{.*}}, i32 -2, i32 1, i32 undef
// TABLE: call {{.*}}textureLoad{{.*}}, i32 -2, i32 1, i32 7)
// TABLE: call {{.*}}sample.f32{{.*}}, i32 3, i32 2, i32 undef
// TABLE: call {{.*}}textureLoad{{.*}}, i32 3, i32 2, i32 -8)
// TABLE-NOT: call {{.*}}sample.f32
float tap(float3 at, int2 offset, bool first) {
  float near = Depth.Sample(Smooth, at.xy, offset);
  return near + Fog.Load(int4(at, 0), int3(offset, first ? 7 : -8));
}

static int2 Taps[] = {int2(-2, 1), int2(3, 2)};

float table(float3 at : AT) : SV_Target {
  float sum = 0;
  for (uint i = 0; i < 2 && sum < 5; ++i)
    sum += tap(at, Taps[i], i == 0);
  return sum;
}

float filled(float3 at : AT) : SV_Target {
  int2 taps[2];
  for (int i = 0; i < 2; ++i)
    taps[i] = int2(5 * i - 2, i + 1);
  float sum = 0;
  for (int j = 0; j < 2; ++j)
    sum += tap(at, taps[j], j == 0);
  return sum;
}

// KEPT: call {{.*}}sample.f32{{.*}}, i32 %{{.*}}, i32 undef
// KEPT-NOT: call {{.*}}sample.f32
float kept(float2 uv : UV) : SV_Target {
  float sum = 0;
  [loop] for (int x = 0; x < 2; ++x)
    sum += Depth.Sample(Smooth, uv, int2(x, 0));
  return sum;
}
