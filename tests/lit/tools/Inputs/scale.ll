target triple = "dxil-pc-shadermodel6.6-library"

define float @_Z5scalef(float %x) #0 {
  %root = call float @llvm.sqrt.f32(float %x)
  ret float %root
}

attributes #0 = { "hlsl.export" }
