// An output depends on the inputs that it is made of, and on those that choose it.
// RUN: dxstep %s -T vs_6_1 | FileCheck %s

// The numbers of inputs and outputs; the outputs that depend on the view; those that depend on each input.
// CHECK: !dx.viewIdState = !{[[STATE:![0-9]+]]}
// CHECK: [[STATE]] = !{[8 x i32] [i32 5, i32 4, i32 4, i32 1, i32 2, i32 0, i32 0, i32 2]}
float4 main(float2 a : A, float b : B, uint view : SV_ViewID) : SV_Position {
  float y = 0;
  [branch] if (b > 0)
    y = sin(a.y);
  return float4(a.x, y, view, 1);
}
