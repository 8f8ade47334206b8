// The word at 4 is 1.0, or 0x3f800000.
struct Packed {
  float first;
  uint low : 24;
  int middle : 5;
  uint high : 3;
  uint next : 30;
  uint apart : 3;
  float last;
};
ConstantBuffer<Packed> Constants : register(b0);
StructuredBuffer<Packed> Records : register(t0);

void show(Packed p) { put(float4(p.low >> 20, p.middle, p.high, p.last)); }

void test() {
  put(float4(Constants.low >> 20, Constants.middle, Constants.high, Constants.last)); // 8 -1 1 4
  show(Constants); // 8 -1 1 4
  show(Records[0]); // 8 -1 1 4
  Packed own = (Packed)0;
  own.middle = 3 * One;
  own.high = 9;
  show(own); // 0 3 1 0
}
