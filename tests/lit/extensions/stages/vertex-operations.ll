; Stock LLVM refuses every DXIL operation in a vertex shader.
; RUN: not dxstep %s --stock 2>&1 | FileCheck %s --check-prefix=STOCK
; RUN: dxstep %s | FileCheck %s

; STOCK: Invalid stage
; CHECK: target triple = "{{.*}}-vertex"
; CHECK: call float @dx.op.unary.f32(i32 13,
; CHECK: !{!"vs", i32 6, i32 0}

target triple = "dxil-pc-shadermodel6.0-vertex"

@angle = addrspace(3) global float 0.0

define void @main() "hlsl.shader"="vertex" {
  %angle = load float, ptr addrspace(3) @angle
  %sine = call float @llvm.sin.f32(float %angle)
  store float %sine, ptr addrspace(3) @angle
  ret void
}
