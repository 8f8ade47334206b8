// RUN: dxstep %s -T cs_6_7 -Od | FileCheck %s
// Resources in locals, parameters and arrays at -Od. One that is unused is dropped.

RWStructuredBuffer<float> Field : register(u2);
RWTexture2D<float> Images[4] : register(u4);
Texture2D<float> Source;
SamplerState Point;
RWBuffer<int> Unused;
cbuffer Settings { float Scale; };

void put(RWStructuredBuffer<float> target, uint at, float value) { target[at] = value; }

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  RWStructuredBuffer<float> local = Field;
  put(local, i, Scale * local.IncrementCounter());
  Images[i][uint2(0, 0)] = Source.SampleLevel(Point, 0.5, 0);
}

// CHECK-NOT: target("dx.
// CHECK: bufferUpdateCounter(i32 70,
// CHECK: sampleLevel.f32(i32 62,
// CHECK: ResBind { i32 4, i32 7, i32 0, i8 1 }, i32 %
// CHECK: textureStore.f32(i32 67,
// CHECK-NOT: !"Unused"
// CHECK: !"Field", i32 0, i32 2, i32 1,
// CHECK-NOT: !"Unused"
