// RUN: dxstep %s -T cs_6_6 | FileCheck %s
// Clang binds the cbuffer after it has initialized the statics.

cbuffer Settings { float Gain; };
static const float Twice = Gain * 2;
RWBuffer<float> Out;
groupshared struct { float Low, High; } Ranges[4];

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  Ranges[lane].High = Twice + lane;
  GroupMemoryBarrierWithGroupSync();
  Out[lane] = Ranges[3 - lane].High;
}

// CHECK: @Ranges = {{.*}} [8 x float]
// CHECK: [[SETTINGS:%.*]] = call %dx.types.Handle @dx.op.annotateHandle({{.*}} { i32 13, i32 4 })
// CHECK: @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle [[SETTINGS]], i32 0)
