// RUN: dxstep %s -T cs_6_6 | FileCheck %s
// An unbounded array goes after every bound register, and leaves the gaps free.

RWBuffer<float> Pinned : register(u3);
RWBuffer<float> Pair[2];
RWBuffer<float> Rest[];
RWBuffer<float> Last;

[numthreads(1, 1, 1)]
void main() { Pinned[0] = Pair[1][0] + Rest[5][0] + Last[0]; }

// CHECK: !"Pair", i32 0, i32 0, i32 2,
// CHECK: !"Last", i32 0, i32 2, i32 1,
// CHECK: !"Pinned", i32 0, i32 3, i32 1,
// CHECK: !"Rest", i32 0, i32 4, i32 -1,
