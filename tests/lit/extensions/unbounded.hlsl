// RUN: dxstep %s -T ps_6_0 | FileCheck %s --check-prefixes=CHECK,OLD
// RUN: dxstep %s -T ps_6_6 | FileCheck %s --check-prefixes=CHECK,NEW

struct Light { float3 Direction; uint Shadow; };

Texture1D Ramps[] : register(t0, space1);
Texture2D Photos[] : register(t0, space2);
Texture2DArray<float> Shadows[] : register(t0, space3);
Texture2DMS<float4> Samples[] : register(t0, space4);
Texture3D<uint> Grids[] : register(t0, space5);
TextureCube Skies[] : register(t0, space6);
Buffer<float2> Typed[] : register(t0, space7);
ByteAddressBuffer Raw[] : register(t0, space8);
StructuredBuffer<Light> Lists[] : register(t0, space9);
RWTexture2D<uint> Counts[] : register(u0, space1);
RWBuffer<float> Sums[] : register(u0, space2);
RWByteAddressBuffer Logs[] : register(u0, space3);
RWStructuredBuffer<Light> Copies[] : register(u0, space4);
ConstantBuffer<Light> Lights[] : register(b0, space1);
SamplerState Samplers[] : register(s0, space1);
SamplerComparisonState Tests[] : register(s0, space2);

Texture2D photo(uint i) { return Photos[NonUniformResourceIndex(i)]; }

float4 main(float3 p : P, uint i : I) : SV_Target {
  SamplerState s = Samplers[i];
  Light light = Lists[i][0];
  float4 c = Ramps[i].Sample(s, p.x) + photo(i).Sample(s, p.xy) + Skies[i].Sample(s, Lights[i].Direction);
  c *= Shadows[light.Shadow].SampleCmp(Tests[i], p, 0.5);
  c += Samples[i].Load(int2(p.xy), 1) + Grids[i][uint3(p)] + Typed[i][0].xyxy + Raw[i].Load<float4>(16);
  InterlockedAdd(Counts[i][uint2(p.xy)], 1);
  Sums[i][0] = c.x;
  Logs[i].Store(4, i);
  Copies[i][1] = light;
  return c;
}

// OLD: @dx.op.createHandle(i32 57, i8 0, i32 1, i32 %{{.*}}, i1 true)
// NEW: @dx.op.createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 -1, i32 2, i8 0 }, i32 %{{.*}}, i1 true)
// The space, the first register and the count of each.
// CHECK-DAG: !"Ramps", i32 1, i32 0, i32 -1,
// CHECK-DAG: !"Samples", i32 4, i32 0, i32 -1,
// CHECK-DAG: !"Lists", i32 9, i32 0, i32 -1,
// CHECK-DAG: !"Counts", i32 1, i32 0, i32 -1,
// CHECK-DAG: !"Copies", i32 4, i32 0, i32 -1,
// CHECK-DAG: !"Lights", i32 1, i32 0, i32 -1, i32 16,
// CHECK-DAG: !"Tests", i32 2, i32 0, i32 -1,
