// RUN: dxstep %s -T cs_6_6 | FileCheck %s --implicit-check-not="@llvm.{{bswap|ldexp}}"

RWStructuredBuffer<uint> Words;

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  uint u = Words[lane];
  Words[lane] = (u >> 24) | ((u >> 8) & 0xff00) | ((u << 8) & 0xff0000) | (u << 24);
  Words[lane + 4] = asuint(exp2(float(int(u))));
}

// CHECK: lshr i32 %{{.*}}, 24
// CHECK: @dx.op.unary.f32(i32 21,
