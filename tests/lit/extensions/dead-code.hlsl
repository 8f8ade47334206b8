// At -Od, dead code keeps no resource bound, and the root signature need not have it.
// RUN: dxstep %s -T ps_6_0 -Od | FileCheck %s --implicit-check-not=Spare --implicit-check-not=Tuning
// RUN: dxstep %s -T ps_6_0 -Od -Zi -Fo %t

Texture2D Spare;
Texture2D Albedo;
cbuffer Tuning { float Gain; };
static bool Debugs = false;

float4 pick(bool spare) {
  if (spare)
    return Spare.Load(0);
  return Albedo.Load(0);
}

// CHECK: @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0,
[RootSignature("DescriptorTable(SRV(t0))")]
float4 main(uint count : COUNT) : SV_Target {
  float4 unused = 0;
  for (uint i = 0; i < count; ++i)
    unused += Gain * Spare.Load(i);
  return pick(Debugs);
}
