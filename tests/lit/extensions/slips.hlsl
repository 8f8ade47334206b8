// Mistakes that stock Clang lets through, and on which it or the back end crashes.
// RUN: not dxstep %s -T ps_6_0 -D "SLIP=Sun.power += 1" 2>&1 | FileCheck %s --check-prefix=WRITE
// RUN: not dxstep %s -T ps_6_0 -D "SLIP=twice(Exposure)" 2>&1 | FileCheck %s --check-prefix=WRITE
// RUN: not dxstep %s -T ps_6_0 -D "SLIP=View[1][2] = 1" 2>&1 | FileCheck %s --check-prefix=WRITE
// RUN: not dxstep %s -T ps_6_0 -D "SLIP=++View._11" 2>&1 | FileCheck %s --check-prefix=WRITE
// RUN: not dxstep %s -T ps_6_0 -D "SLIP=View *= View" 2>&1 | FileCheck %s --check-prefix=WRITE
// RUN: not dxstep %s -T ps_6_0 -D "SLIP=twice(View[1].x)" 2>&1 | FileCheck %s --check-prefix=WRITE
// RUN: not dxstep %s -T ps_6_0 -D "SLIP=Layer layer = Layers[i]; chosen = layer.map" 2>&1 | FileCheck %s --check-prefix=INDEX
// RUN: not dxstep %s -T ps_6_0 -D SLIP= 2>&1 | FileCheck %s --check-prefix=UNASSIGNED
// RUN: not dxstep %s -T ps_6_0 -D SLIP= -Od 2>&1 | FileCheck %s --check-prefix=UNASSIGNED
// RUN: dxstep %s -T ps_6_0 -D "SLIP=bool on = true; if (on) return Albedo.Load(0)" -Od | FileCheck %s --check-prefix=FINE

struct Light { float power; };
struct Layer { Texture2D map; };
cbuffer Scene { Light Sun; float4x4 View; };
float Exposure;
Texture2D Albedo;
Layer Layers[2];

void twice(inout float x) { x *= 2; }

// FINE: @dx.op.textureLoad.f32(i32 66
// FINE-NOT: @dx.op.textureLoad.f32(i32 66
float4 main(uint i : I) : SV_Target {
  Texture2D chosen;
  // WRITE: slips.hlsl:[[@LINE+2]]:{{.*}} error: a shader cannot write to a cbuffer
  // INDEX: slips.hlsl:[[@LINE+1]]:{{.*}} error: index for struct array inside cbuffer that contains resources must be a constant
  SLIP;
  // UNASSIGNED: slips.hlsl:[[@LINE+1]]:{{.*}} error: this resource variable is used before
  return chosen.Load(0);
}
