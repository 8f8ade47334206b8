// DXC's options that Clang's driver lacks, and a macro named as a template parameter of Clang's headers.
// RUN: dxstep %s -T cs_6_0 -D T=float -auto-binding-space 5 -nologo -Qstrip_debug -all_resources_bound -Gfa 2>&1 | FileCheck %s

Buffer<T> Free;
Buffer<T> InSpaceZero : register(space0);
RWBuffer<T> Fixed : register(u3);

[numthreads(1, 1, 1)]
void main() { Fixed[0] = Free[0] + InSpaceZero[0]; }

// CHECK: warning: option -Gfa is ignored
// CHECK-DAG: !"Free", i32 5, i32 0,
// CHECK-DAG: !"InSpaceZero", i32 0, i32 0,
// CHECK-DAG: !"Fixed", i32 0, i32 3,
// CHECK-DAG: !{i32 0, i64 256,
