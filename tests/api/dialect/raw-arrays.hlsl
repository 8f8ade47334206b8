struct Pair { float a, b; };
ByteAddressBuffer Records : register(t0);

void test() {
  float three[3] = Records.Load<float[3]>(8);
  Pair pairs[2] = Records.Load<Pair[2]>(16);
  put(float2(three[One], pairs[One].b)); // 3 7
}
