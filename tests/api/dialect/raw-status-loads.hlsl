struct Pair { float a, b; };
ByteAddressBuffer Records : register(t0);

void test() {
  uint status;
  put(Records.Load<Pair>(16, status).b); // 5
  put(Records.Load<float2x3>(4, status)[One]); // 4 5 6
  put(Records.Load<bool3>(0, status)); // 0 1 1
  put(CheckAccessFullyMapped(status)); // 1
}
