// RUN: dxstep %s -T cs_6_6 | FileCheck %s
// Stock LLVM crashes on an array of structs whose size is no power of two.

struct Sample { uint3 Place; float Weight; uint Count; };
groupshared Sample Samples[4];
static const Sample Seeds[2] = {1, 2, 3, 0.5, 4, 5, 6, 7, 2.0, 8};
RWBuffer<float> Out;

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  Samples[lane] = Seeds[lane & 1];
  GroupMemoryBarrierWithGroupSync();
  Out[lane] = Samples[3 - lane].Weight * Samples[3 - lane].Place.y;
}

// CHECK-DAG: @Samples = {{.*}} [20 x i32]
// CHECK-DAG: [10 x i32] [i32 1, i32 2, i32 3, i32 1056964608, i32 4, i32 5, i32 6, i32 7, i32 1073741824, i32 8]
