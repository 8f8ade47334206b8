template <typename T> T twice(T m) { float2x2 fixed = -float2x2(1, 1, 1, 1); return m * 2 + fixed; }
bool2x2 above(float2x2 m, float limit) { return m > limit; }

void test() {
  float2x2 a = float2x2(1, 2, 3, 4) * One, b = {5, 6, 7, 8};
  put(a * b); // 5 12 21 32
  put(b / a); // 5 3 2.3333 2
  put(12 / a); // 12 6 4 3
  put(b % a); // 0 0 1 0
  put(-a + 1); // 0 -1 -2 -3
  put(twice(a)); // 1 3 5 7
  put(a + float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9)); // 2 4 7 9
  put(a + float4(10, 20, 30, 40)); // 11 22 33 44
  put(a++); // 1 2 3 4
  put(--a); // 1 2 3 4
  put((a * b)[1].yx); // 32 21
  put((a + b)._m01); // 8

  int2x2 n = a;
  put(n << 2 | 1); // 5 9 13 17
  put(~n & 6); // 6 4 4 2
  n *= 1.5;
  put(n); // 1 3 4 6
  n ^= int2x2(1, 1, 0, 0);
  put(n); // 0 2 4 6

  bool2x2 big = above(a, 2);
  put(big); // 0 0 1 1
  put(!big); // 1 1 0 0
  put(big[1] + big[0][1] + big._21); // 2 2
  put(any(a == b) + all(a < b)); // 1
  put(One > 0 ? a : 9); // 1 2 3 4
  put(One < 0 ? a : n); // 0 2 4 6
}
