RWBuffer<float> Levels : register(u0);

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
  float level = Levels[i] * 2;
  if (level > 1)
    level = Levels[0];
  Levels[i] = level;
}
