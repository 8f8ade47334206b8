// An attribute is traced to its input through structs, calls and swizzles.
// RUN: dxstep %s -T ps_6_1 | FileCheck %s
// RUN: dxstep %s -T ps_6_1 -Od | FileCheck %s
// RUN: not dxstep %s -T ps_6_1 -E computed 2>&1 | FileCheck %s --check-prefix=COMPUTED
// RUN: not dxstep %s -T ps_6_1 -E smooth 2>&1 | FileCheck %s --check-prefix=SMOOTH

struct Input {
  float3 uv : UV;
  nointerpolation uint id : ID;
};

float atCentroid(Input input) { return EvaluateAttributeCentroid(input.uv.z); }

float4 main(Input input, float weights[2] : WEIGHT) : SV_Target {
  // CHECK-DAG: @dx.op.evalCentroid.f32(i32 89, i32 0, i32 0, i8 2)
  // CHECK-DAG: @dx.op.evalSnapped.f32(i32 87, i32 0, i32 0, i8 1, i32 -3, i32 4)
  // CHECK-DAG: @dx.op.attributeAtVertex.i32(i32 137, i32 1, i32 0, i8 0, i8 2)
  // CHECK-DAG: @dx.op.evalSampleIndex.f32(i32 88, i32 2, i32 0, i8 0, i32 3)
  // CHECK-DAG: @dx.op.evalSampleIndex.f32(i32 88, i32 2, i32 1, i8 0, i32 3)
  return float4(atCentroid(input), EvaluateAttributeSnapped(input.uv.yx, int2(-3, 4)).x,
                GetAttributeAtVertex(input.id, 2),
                EvaluateAttributeAtSample(weights[input.id], 3));
}

// COMPUTED: error: only an input of a pixel shader can be evaluated
float computed(float v : V) : SV_Target { return EvaluateAttributeCentroid(v * v); }

// SMOOTH: error: 'V' must be nointerpolation
float smooth(float v : V) : SV_Target { return GetAttributeAtVertex(v, 0); }
