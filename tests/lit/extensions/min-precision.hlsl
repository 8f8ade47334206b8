// Minimum precision takes 32 bits in a buffer, and 16 in arithmetic and signatures.
// RUN: dxstep %s -T ps_6_0 | FileCheck %s
// RUN: dxstep %s -T ps_6_2 -enable-16bit-types | FileCheck %s --check-prefix=NATIVE

cbuffer Look { min16float Gain; min16float Bias; float Exposure; };

min16float2 main(min16float v : V, float w : W, min16int n : N) : SV_Target {
  // CHECK-DAG: @dx.op.loadInput.f16(i32 4, i32 0,
  // CHECK-DAG: @dx.op.loadInput.i16(i32 4, i32 2,
  // CHECK-DAG: fmul {{.*}} half
  // CHECK-DAG: fadd {{.*}} half
  // CHECK-DAG: fdiv {{.*}} float
  // CHECK-DAG: @dx.op.storeOutput.f16(i32 5, i32 0, i32 0, i8 1,
  return min16float2(v * Gain + Bias, w / Exposure + n);
}

// CHECK-DAG: !"Look", i32 0, i32 0, i32 1, i32 12,
// NATIVE-DAG: !"Look", i32 0, i32 0, i32 1, i32 8,
// An element of 32 bits shares the register.
// CHECK-DAG: !"V", i8 8, {{.*}}, i32 0, i8 0, !
// CHECK-DAG: !"W", i8 9, {{.*}}, i32 0, i8 1, !
// CHECK-DAG: !{i32 0, i64 32}

// The optimizer takes the low halves of two words by casting their vector.
// RUN: dxstep %s -T ps_6_0 -E dither | FileCheck %s --check-prefix=DITHER --implicit-check-not=bitcast
// DITHER: @dx.op.storeOutput.f32(
float dither(float4 position : SV_Position) : SV_Target {
  static const float pattern[2][2] = {0.2, 0.6, 0.8, 0.4};
  const min16uint2 pixel = position.xy;
  return pattern[pixel.x % 2][pixel.y % 2];
}
