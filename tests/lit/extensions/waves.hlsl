// RUN: dxstep %s -T cs_6_7 | FileCheck %s
// A vector goes through a wave operation one component at a time.

RWStructuredBuffer<uint4> Out : register(u0);

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Out[i].xy = WaveReadLaneFirst(float2(i, i + 2));
  Out[i].z = QuadReadLaneAt(i, 2) + WaveGetLaneCount();
  Out[i].w = WaveReadLaneFirst(i > 1);
  uint4 peers = WaveMatch(i & 1);
  Out[i + 4] = uint4(WaveMultiPrefixSum(i, peers), WaveMultiPrefixBitXor(i, peers),
                     WaveMultiPrefixCountBits(i > 0, peers), QuadAll(i > 0));
}

// CHECK: waveReadLaneFirst.f32(i32 118,
// CHECK: waveReadLaneFirst.f32(i32 118,
// CHECK: quadReadLaneAt.i32(i32 122, {{.*}}, i32 2)
// CHECK: waveGetLaneCount(i32 112)
// CHECK: waveReadLaneFirst.i1(i32 118,
// CHECK: waveMatch.i32(i32 165,
// CHECK: waveMultiPrefixOp.i32(i32 166, {{.*}}, i8 0, i8 1)
// CHECK: waveMultiPrefixOp.i32(i32 166, {{.*}}, i8 3, i8 0)
// CHECK: waveMultiPrefixBitCount(i32 167,
// CHECK: quadVote.i1(i32 222, {{.*}}, i8 1)
// 0x200080010: with WaveOps
// CHECK: !{i32 0, i64 8590458896,
