// RUN: dxstep %s -T lib_6_3 --repair | FileCheck %s --implicit-check-not=inner
// RUN: dxstep %s -T lib_6_3 -default-linkage external | FileCheck %s --check-prefix=ALL
// RUN: dxstep %s -T lib_6_3 -export-shaders-only | FileCheck %s --check-prefix=SHADERS --implicit-check-not=define
// RUN: dxstep %s -T lib_6_3 -auto-binding-space 7 | FileCheck %s --check-prefix=SPACE

Buffer<float> Open;
Buffer<float> Spaced : register(space2);
Buffer<float> Many[4] : register(t1);

struct Pair { float2 Both; };
void elsewhere(inout Pair pair);

float inner(uint i) { return Open[0] + Spaced[0] + Many[NonUniformResourceIndex(i)][0]; }

// CHECK-LABEL: define {{.*}}outer
// CHECK-DAG: load {{.*}}, ptr @Open
// CHECK-DAG: getelementptr inbounds [4 x {{.*}}], ptr @Many, i32 0, i32 %i, !dx.nonuniform
// CHECK-DAG: call void @_Z9elsewhereR4Pair(ptr
// CHECK-DAG: getelementptr inbounds [3 x float], ptr %result, i32 0, i32 2
export void outer(uint i, out float3 result) {
  Pair pair = {inner(i), 1};
  elsewhere(pair);
  result = float3(pair.Both, 1);
}

[shader("compute")] [numthreads(1, 1, 1)]
void main() {}

// CHECK-DAG: !"Open", i32 -1, i32 -1, i32 1,
// CHECK-DAG: !"Spaced", i32 2, i32 -1, i32 1,
// CHECK-DAG: !"Many", i32 0, i32 1, i32 4,
// ALL: define {{.*}}inner
// SHADERS: define void @main()
// SPACE: !"Open", i32 7, i32 0, i32 1,
