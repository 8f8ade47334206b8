// Each optional feature that a shader uses sets
// a flag, however deep in the calls it is.
RWStructuredBuffer<float> Samples : register(u0);

float share(float part, float whole) {
  return (float)((double)part / ((double)whole + 1e-30L));
}

float shareOfWave(float value) {
  return share(value, WaveActiveSum(value));
}

[numthreads(32, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Samples[i] = shareOfWave(Samples[i]);
}
