// A structured or a byte-address buffer sets the
// raw and structured buffer flag. Sums, a typed
// buffer, has no part in it.
StructuredBuffer<uint> Prices : register(t0);
ByteAddressBuffer Taxes : register(t1);
RWBuffer<uint> Sums : register(u0);

[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Sums[i] = Prices[i] + Taxes.Load(4 * i);
}
