struct Base { float side; };
struct Box : Base {
  float height;
  void size(out float all) { all = side * height; }
  void size(out float2 each, float scale) { each = float2(side, height) * scale; }
};
template <typename T> struct Count { static const uint bytes = sizeof(T); };
template <typename T> float wraps(T x) { return ((One - 1 > 0) - sizeof(T) - sizeof(x)) >> 30; }
void spread(out float3 v) { v = float3(4, 5, 6); }
void twice(inout float x) { x *= 2; }
void total(inout int2 v) { v.x += v.y; }
float Legacy : register(b0);
template <int N> float sum() {
  float all = 0;
  [unroll(N)] for (int i = 0; i < N; ++i) all += i;
  return all;
}

void test() {
  unsigned int2 whole = 2.5 * One;
  float single = {3};
  put(whole * single); // 6 6
  put(One < 1.#INF); // 1
  put(Count<vector>::bytes + ((matrix)One)._44); // 17
  put(float2(sizeof(sizeof(int)), wraps(One))); // 4 3
  put(select(float2x2(1, 0, 0, 1), One, 5)); // 1 5 5 1
  switch (One * 2.5) {
  case 2:
    put(2); // 2
  }

  unsigned dword3x4 words = 2.5 * One;
  unsigned int64_t2 wide = -One * -3;
  put(words._34 + wide.y); // 5
  put(isnormal(float4(One, One - 1, One * 1e-40, -One))); // 1 0 0 1
  put(isnormal(float2x2(One, 0, 1.#INF, 2))); // 1 0 0 1
  [unroll(-1)] for (int i = 0; i < 2; ++i) single += One;
  [unroll(1.5)] for (int j = 0; j < 2; ++j) single += One;
  put(single + sum<4>() + Legacy); // 13
  float2 pair = float2(3, 9);
  spread(single);
  total(single);
  twice(pair);
  put(float3(single, pair)); // 8 6 6
  put(int3(firstbitlow(0x300000000ull), firstbithigh(-20), firstbithigh(0u))); // 32 4 -1

  Box box = {2, 3};
  ((Base)box).side = 4;
  int area;
  float3 each = 0;
  box.size(area);
  box.size(each.zy, One);
  put(float4(each, area)); // 0 3 4 12
}
