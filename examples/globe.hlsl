cbuffer Scene {
  float4x4 ViewProjection;
  float3 CameraPosition;
  float Shininess;
  float3 LightDirection;
  float3 Ambient;
};
Texture2D<float4> Albedo;
SamplerState Smooth;

struct Surface {
  float4 position : SV_Position;
  float3 world : POSITION;
  float3 normal : NORMAL;
  float2 uv : TEXCOORD;
};

Surface VS(float3 position : POSITION, float3 normal : NORMAL,
           float2 uv : TEXCOORD) {
  Surface s;
  s.position = mul(ViewProjection, float4(position, 1));
  s.world = position;
  s.normal = normal;
  s.uv = uv;
  return s;
}

float4 PS(Surface s) : SV_Target {
  float3 n = normalize(s.normal);
  float3 view = normalize(CameraPosition - s.world);
  float3 base = Albedo.Sample(Smooth, s.uv * float2(2, 1)).rgb;
  float diffuse = saturate(dot(n, LightDirection));
  float facing = saturate(dot(n, normalize(view + LightDirection)));
  float shine = pow(facing, Shininess);
  float3 color = base * (Ambient + diffuse) + 0.5 * shine;
  return float4(color, 1);
}
