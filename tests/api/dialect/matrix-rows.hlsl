static const bool2x2 Flags[2] = {1, 0, 0, 1, 0, 1, 1, 0};
void raise(inout bool2x3 m, uint i) { m[i][2] = true; }

void test() {
  uint i = One;
  float2x3 m = {1, 2, 3, 4, 5, 6};
  put(m[i].zy.x); // 6
  put(m[i].zyx.zy); // 4 5
  put(m[i].zx.yyx); // 4 4 6
  m[i].zx.y = 9;
  put(m[1]); // 9 5 6

  bool2x3 b = {0, 0, 0, 1, 0, 0};
  raise(b, i);
  put((float3)b[i].zyx); // 1 0 1
  put((float3)b[i].yyx); // 0 0 1
  put((float2)Flags[i][0]); // 0 1

  put(((1 << 33) >> 30) * One); // 8
  put(65536 * 65536 / 1073741824); // 4
}
