// The root signature says how the application
// hands over each register.
#define Layout                                  \
  "RootConstants(num32BitConstants = 2, b0), "  \
  "DescriptorTable(SRV(t0), UAV(u0))"

cbuffer Exposure : register(b0) {
  float Gain;
  float Bias;
};
Buffer<float> Dark : register(t0);
RWBuffer<float> Bright : register(u0);

[RootSignature(Layout)]
[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Bright[i] = Dark[i] * Gain + Bias;
}
