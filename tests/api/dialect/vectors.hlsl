void test() {
  float3 v = float3(-1, 0, 2) * One;
  put(v > 0); // 0 0 1
  put((v >= 0) + (v > 0)); // 0 1 2
  put(-(v != 0)); // -1 0 -1
  put(One > 0 ? int2(1, 2) : v); // 1 2
  put(One < 0 ? true : v); // -1 0 2
  put(v++); // -1 0 2
  put(--v.zx); // 2 -1

  uint2 size = uint2(5, 9) * One;
  size *= 0.5;
  put(size); // 2 4
  int at = 0;
  int2 list[2] = {1, 2, 3, 4};
  list[at++] /= 0.25;
  put(float3(list[0], at)); // 4 8 1
  put(1 << size); // 4 16

  float table[3] = {10, 20, 30};
  put(table[One * 1.9]); // 20
  put(v[One > 0]); // 1
  float1 single = 6 * One;
  float3 spread = single;
  put(spread * single); // 36 36 36
}
