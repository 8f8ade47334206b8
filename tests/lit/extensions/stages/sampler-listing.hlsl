// Stock LLVM's printer crashes on a sampler.
// RUN: dxstep %s -T cs_6_0 -Fc %t
// RUN: FileCheck %s < %t

Texture2D<float4> Image : register(t1);
SamplerState Smooth : register(s2, space3);
RWBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() { Out[0] = Image.SampleLevel(Smooth, float2(0, 1), 0); }

// CHECK: ; Resource Bindings:
// CHECK-DAG: ; Image texture f32 2d T0 t1 1
// CHECK-DAG: ; Smooth sampler NA NA S0 s2,space3 1
// CHECK: define void @main()
