// A pixel shader's system values, and outputs with and without a register.
// RUN: dxstep %s -T ps_6_1 -Fo %t | FileCheck %s
// RUN: obj2yaml %t | FileCheck %s --check-prefix=PARTS

struct Outputs {
  uint2 ids : SV_Target2;
  float4 colors[2] : SV_Target0;
  float depth : SV_DepthGreaterEqual;
  uint stencil : SV_StencilRef;
};

[earlydepthstencil]
void main(centroid float4 position : SV_Position, noperspective sample float2 uv : UV,
          bool front : SV_IsFrontFace, uint sample : SV_SampleIndex, uint view : SV_ViewID,
          inout uint coverage : SV_Coverage, out Outputs o) {
  o.ids = uint2(sample, view);
  o.colors[0] = front;
  o.colors[1].xy = uv;
  o.depth = position.z;
  o.stencil = 7;
}

// CHECK-DAG: [[SAMPLE:%.*]] = call i32 @dx.op.sampleIndex.i32(i32 90)
// CHECK-DAG: [[VIEW:%.*]] = call i32 @dx.op.viewID.i32(i32 138)
// CHECK-DAG: [[COVERAGE:%.*]] = call i32 @dx.op.coverage.i32(i32 91)
// CHECK: @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 [[COVERAGE]])
// CHECK: @dx.op.storeOutput.i32(i32 5, i32 1, i32 0, i8 0, i32 [[SAMPLE]])
// CHECK: @dx.op.storeOutput.i32(i32 5, i32 1, i32 0, i8 1, i32 [[VIEW]])
// CHECK: @dx.op.storeOutput.f32(i32 5, i32 3, i32 0, i8 1,
// What the shader does not write is not stored.
// CHECK-NEXT: @dx.op.storeOutput.f32(i32 5, i32 4, i32 0, i8 0,

// CHECK-DAG: !"SV_Position", i8 9, i8 3, !{{[0-9]+}}, i8 5, i32 1, i8 4, i32 0, i8 0,
// CHECK-DAG: !"UV", i8 9, i8 0, !{{[0-9]+}}, i8 7, i32 1, i8 2, i32 1, i8 0,
// CHECK-DAG: !"SV_IsFrontFace", i8 5, i8 13, !{{[0-9]+}}, i8 1, i32 1, i8 1, i32 2, i8 0,
// CHECK-DAG: !"SV_SampleIndex", i8 5, i8 12, !{{[0-9]+}}, i8 1, i32 1, i8 1, i32 -1, i8 -1, null}
// CHECK-DAG: !{i32 1, !"SV_Target", i8 5, i8 16, !{{[0-9]+}}, i8 0, i32 1, i8 2, i32 2, i8 0,
// CHECK-DAG: !{i32 3, !"SV_Target", i8 9, i8 16, !{{[0-9]+}}, i8 0, i32 1, i8 4, i32 1, i8 0,
// CHECK-DAG: !"SV_DepthGreaterEqual", i8 9, i8 19, !{{[0-9]+}}, i8 0, i32 1, i8 1, i32 -1, i8 -1,
// ViewID, StencilRef and ForceEarlyDepthStencil:
// CHECK-DAG: !{i32 0, i64 2099208}

// PARTS: StencilRef: true
// PARTS: ViewID: true
// PARTS: DepthOutput: 1
// PARTS-NEXT: SampleFrequency: 1
// PARTS: UsesViewID: 1
