int kind(int n, int m) { return 1; }
int kind(min16int n, min16int m);
int kind(min12int n, min12int m) { return 3; }
int kind(min16int n, min16int m) { return 2; }
int kind(float x, float y, float z) { return 1; }
int kind(min16float x, min16float y, min16float z) { return 2; }

void test() {
  int full = One;
  min16int2 small = One;
  min12int least = One;
  put(float3(kind(full, 1), kind(small.x, 1), kind(least, least + 1))); // 1 2 3
  put(float3(kind(1, 1), kind(-small[0], max(small.y, 2)), kind(small.x + full, full))); // 1 2 1
  min16float part = One;
  put(float2(kind(part, part * 2.0, part % 3.0), kind(One, One, 1.0))); // 2 1
}
