struct Base { float side; };
struct Box : Base {
  float height;
  void size(out float all) { all = side * height; }
  void size(out float2 each, float scale) { each = float2(side, height) * scale; }
};
template <typename T> struct Count { static const uint bytes = sizeof(T); };

void test() {
  unsigned int2 whole = 2.5 * One;
  float single = {3};
  put(whole * single); // 6 6
  put(One < 1.#INF); // 1
  put(Count<vector>::bytes + ((matrix)One)._44); // 17
  put(select(float2x2(1, 0, 0, 1), One, 5)); // 1 5 5 1
  switch (One * 2.5) {
  case 2:
    put(2); // 2
  }

  Box box = {2, 3};
  ((Base)box).side = 4;
  int area;
  float3 each = 0;
  box.size(area);
  box.size(each.zy, One);
  put(float4(each, area)); // 0 3 4 12
}
