// Typed buffers only: the hardware converts each
// element from the view's format, and the raw and
// structured buffer flag stays clear.
Buffer<uint> Prices : register(t0);
RWBuffer<uint> Sums : register(u0);

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Sums[i] = Prices[i] + 1;
}
