// The syntax of effect files is skipped.
// RUN: dxstep %s -T cs_6_0 | FileCheck %s

cbuffer Frame {
  float4 Tint : COLOR < string Label = "Tint"; float Most = 1; >;
}
static const float Bias = true ? 1 : 2;
Texture2D<float4> Image : register(cs, t1) : register(ps_5_0, t3);
SamplerState Smooth {
  Filter = MIN_MAG_MIP_LINEAR;
  AddressU = Wrap;
};
BlendState Additive { BlendEnable[0] = TRUE; };
RWBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() { Out[0] = Image.SampleLevel(Smooth, Tint.xy, Bias); }

technique11 Render {
  pass First { SetComputeShader(CompileShader(cs_5_0, main())); }
}

// CHECK: @dx.op.createHandle(i32 57, i8 0, i32 0, i32 3,
// CHECK: @dx.op.cbufferLoadLegacy.f32
// CHECK: @dx.op.sampleLevel.f32
