// RUN: dxstep %s -T cs_6_6 | FileCheck %s
// globallycoherent, unorm and snorm reach the annotations and the metadata, and do
// not make a type differ from the one without them.

typedef snorm float2 Normal;
globallycoherent RWByteAddressBuffer Shared : register(u0);
RWTexture2D<unorm float4> Colors : register(u1);
RWTexture2D<float4> Plain : register(u2);
Buffer<Normal> Normals : register(t0);

void clear(RWTexture2D<float4> target) { target[uint2(0, 0)] = Normals[0].x; }

[numthreads(1, 1, 1)]
void main() {
  Shared.Store(0, 1);
  clear(Colors);
  clear(Plain);
}

// CHECK: ResourceProperties { i32 20491, i32 0 }
// CHECK: ResourceProperties { i32 4098, i32 1038 }
// CHECK: ResourceProperties { i32 4098, i32 1033 }
// CHECK: ResourceProperties { i32 10, i32 525 }
// CHECK: !"Normals", {{.*}}, [[SNORM:![0-9]+]]}
// CHECK: [[SNORM]] = !{i32 0, i32 13}
// CHECK: !"Shared", i32 0, i32 0, i32 1, i32 11, i1 true,
// CHECK: !"Colors", i32 0, i32 1, i32 1, i32 2, i1 false, {{.*}}, [[UNORM:![0-9]+]]}
// CHECK: [[UNORM]] = !{i32 0, i32 14}
