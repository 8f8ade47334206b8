// A cbuffer is read in rows of 16 bytes.
// Every array element starts a new row.
cbuffer Lighting : register(b0) {
  float3 Direction;
  float Strength;
  float Weights[3];
  float2 Fade;
  float4 Colors[2];
};

RWBuffer<float> Shade : register(u0);

[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) {
  float light = Strength * Weights[2];
  Shade[i] = light * Fade.y + Colors[i].z;
}
