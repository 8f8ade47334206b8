// What is declared in a cbuffer without constants still exists.
// RUN: dxstep %s -T ps_6_0 | FileCheck %s

cbuffer Immutable {
  static float Radius = 3;
  float twice(float x) { return x * 2; }
}

// CHECK: @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 6.0
float main() : SV_Target { return twice(Radius); }
