Texture2D<float4> Photo;
SamplerState Smooth;
cbuffer Look { float4 Tint; };

float4 main(float2 uv : TEXCOORD)
    : SV_Target {
  float4 color = Photo.Sample(Smooth, uv);
  return color * Tint;
}
