// Parts of a tiled buffer may have no memory
// behind them. Load can report whether it hit one.
Buffer<float> Terrain : register(t0);
RWBuffer<float> Heights : register(u0);

static const float SeaLevel = 0.5;

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
  uint status;
  float height = Terrain.Load(i, status);
  bool mapped = CheckAccessFullyMapped(status);
  Heights[i] = mapped ? height : SeaLevel;
}
