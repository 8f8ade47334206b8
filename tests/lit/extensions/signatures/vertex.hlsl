// A vertex shader's inputs take a register each, and its outputs are packed.
// RUN: dxstep %s -T vs_6_0 -Fo %t | FileCheck %s
// RUN: obj2yaml %t | FileCheck %s --check-prefix=PARTS
// RUN: dxstep %s -T vs_6_0 -Od | FileCheck %s --check-prefix=SIGNATURES
// RUN: dxstep %s -T vs_6_0 --step=dxstep-signatures | FileCheck %s --check-prefix=FIRST

struct Vertex {
  float3 position : POSITION;
  float2 uv : TEXCOORD1;
};

struct Varyings {
  float4 position : SV_POSITION;
  float2 uv : UV;
  nointerpolation float flat : FLAT;
  float fog : FOG;
};

Varyings main(in Vertex v, uint instance : SV_InstanceID, out uint slice : SV_RenderTargetArrayIndex) {
  Varyings result = {float4(v.position, 1), v.uv.yy, 2, 3};
  slice = instance;
  return result;
}

// FIRST-DAG: define void @main() {{.*}}!dxstep.signatures
// FIRST-DAG: call float @llvm.dx.load.input.f32(i32 4, i32 1, i32 0, i8 1, i32 poison)

// CHECK: target triple = "{{.*}}-vertex"
// CHECK-DAG: [[Z:%.*]] = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 2, i32 undef)
// CHECK-DAG: [[V:%.*]] = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 1, i32 undef)
// CHECK-DAG: [[ID:%.*]] = call i32 @dx.op.loadInput.i32(i32 4, i32 2, i32 0, i8 0, i32 undef)
// CHECK: @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float [[Z]])
// CHECK: @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float [[V]])
// CHECK: @dx.op.storeOutput.i32(i32 5, i32 4, i32 0, i8 0, i32 [[ID]])
// CHECK: !{i32 0, i64 512}

// SIGNATURES-DAG: !{i32 0, !"POSITION", i8 9, i8 0, !{{[0-9]+}}, i8 0, i32 1, i8 3, i32 0, i8 0,
// SIGNATURES-DAG: !{i32 2, !"SV_InstanceID", i8 5, i8 2, !{{[0-9]+}}, i8 0, i32 1, i8 1, i32 2, i8 0,
// SIGNATURES-DAG: !{i32 0, !"SV_Position", i8 9, i8 3, !{{[0-9]+}}, i8 4, i32 1, i8 4, i32 0, i8 0,
// SIGNATURES-DAG: !{i32 2, !"FLAT", i8 9, i8 0, !{{[0-9]+}}, i8 1, i32 1, i8 1, i32 2, i8 0,
// SIGNATURES-DAG: !{i32 3, !"FOG", i8 9, i8 0, !{{[0-9]+}}, i8 2, i32 1, i8 1, i32 1, i8 2,
// SIGNATURES-DAG: !{i32 4, !"SV_RenderTargetArrayIndex", i8 5, i8 4, !{{[0-9]+}}, i8 1, i32 1, i8 1, i32 2, i8 1,

// PARTS: ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer: true
// PARTS-LABEL: Name: ISG1
// PARTS: Name: TEXCOORD
// PARTS-NEXT: Index: 1
// PARTS: Register: 1
// PARTS-NEXT: Mask: 3
// PARTS-NEXT: ExclusiveMask: 2
// PARTS-LABEL: Name: OSG1
// PARTS: Name: FOG
// PARTS: Register: 1
// PARTS-NEXT: Mask: 4
// PARTS-NEXT: ExclusiveMask: 11
// PARTS-LABEL: Name: PSV0
// PARTS: OutputPositionPresent: 1
// PARTS: SigInputVectors: 3
// PARTS-NEXT: SigOutputVectors: [ 3, 0, 0, 0 ]
