// What a declaration says reaches its own resource, in a namespace or in a struct.
// RUN: dxstep %s -T cs_6_6 | FileCheck %s

namespace Early { Texture2DMS<float> Depth : register(t0); RWBuffer<float> Out; }
namespace Late { Texture2D<float> Depth : register(t1); globallycoherent RWBuffer<float> Out; }
struct Targets { globallycoherent RWBuffer<unorm float> Mask; };
Targets Bound : register(u5);

[numthreads(1, 1, 1)]
void main() {
  Early::Out[0] = Early::Depth.Load(int2(0, 0), 1);
  Late::Out[0] = Late::Depth.Load(int3(0, 0, 1));
  Bound.Mask[0] = 1;
}

// CHECK-DAG: !"Depth", i32 0, i32 0, i32 1, i32 3,
// CHECK-DAG: !"Depth", i32 0, i32 1, i32 1, i32 2,
// CHECK-DAG: !"Out", i32 0, i32 0, i32 1, i32 10, i1 false,
// CHECK-DAG: !"Out", i32 0, i32 1, i32 1, i32 10, i1 true,
// CHECK-DAG: !"Bound.Mask", i32 0, i32 5, i32 1, i32 10, i1 true,
// CHECK-DAG: !{i32 0, i32 14}
