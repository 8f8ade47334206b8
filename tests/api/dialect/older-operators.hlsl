// -HV 2018
static int Calls;
int count() { return ++Calls; }

void test() {
  float2x2 m = float2x2(1, 2, 3, 4) * One;
  put(m > 2 ? m : -m); // -1 -2 3 4
  put(m > 1 && m < 4); // 0 1 1 0
  put(m[0] > 1 || m[1] > 9); // 0 1
  put(m[0] - 1 ? int2(7, 8) : 0.5); // 0.5 8
  put(One < 0 && count()); // 0
  put(One > 0 ? 5 : count()); // 5
  put(Calls); // 2
}
