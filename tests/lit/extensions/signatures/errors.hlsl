// Mistakes in a signature are reported where they are made.
// RUN: not dxstep %s -T ps_6_0 2>&1 | FileCheck %s
// RUN: not dxstep %s -T vs_6_0 -E twice 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: not dxstep %s -T vs_6_0 -E full 2>&1 | FileCheck %s --check-prefix=FULL

void main(
    // CHECK: :[[@LINE+1]]:10: error: semantic 'SV_VertexID' is not valid on an input of a pixel shader
    uint vertex : SV_VertexID,
    // CHECK: :[[@LINE+1]]:11: error: a semantic is required on an input of a pixel shader
    float bare,
    // CHECK: error: semantic 'SV_ViewID' needs shader model 6.1
    uint view : SV_ViewID,
    // CHECK: error: 'double' cannot be an input of a pixel shader
    double wide : WIDE,
    // CHECK: error: semantic 'SV_Depth' must be float
    out float2 depth : SV_Depth) {}

// TWICE: error: semantic 'uv1' is used twice
void twice(float a[2] : UV0, float b : uv1) {}

// FULL: error: the signature has no register for 'B0'
void full(out float4 a[32] : A, out float b : B) {}
