// A vector of one leaves no vector in unoptimized DXIL.
// RUN: dxstep %s -T ps_6_0 -Od | FileCheck %s --implicit-check-not=extractelement

RWTexture1D<uint> Counts;

// CHECK: %[[AT:.*]] = call i32 @dx.op.loadInput.i32
// CHECK: @dx.op.textureStore.i32(i32 67, %dx.types.Handle %{{.*}}, i32 %[[AT]],
void main(uint1 at : AT) { Counts[at] = 1; }
