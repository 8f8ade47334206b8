struct Pair { row_major float2x3 first; float2x3 second; };
row_major float2x2 pass(row_major float2x2 m) { return m; }
void bump(inout float2x2 m) { m._12 += 10; }
static row_major float2x2 Kept = float2x2(1, 2, 3, 4);

void test() {
  float2x2 plain = float2x2(1, 2, 3, 4) * One;
  row_major float2x2 rows = plain;
  put(rows[0]); // 1 2
  put(rows + plain * 10); // 11 22 33 44
  put(pass(plain)[0]); // 1 2
  put(Kept); // 1 2 3 4
  put(mul(float2(1, 0), rows)); // 1 2
  put(transpose(rows)); // 1 3 2 4
  bump(rows);
  put(rows); // 1 12 3 4
  rows[1].yx = float2(5, 6);
  rows[0].x = 7;
  rows += plain;
  put(rows); // 8 14 9 9
  rows[One].y = 0;
  put(rows[One].yx); // 0 9

  float4 flat = rows;
  plain = flat.wzyx;
  put(plain); // 0 9 14 8

  Pair pair = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  pair.second = pair.first * One;
  put(pair.second[0]); // 1 2 3
  float all[12] = (float[12])pair;
  put(float4(all[1], all[3], all[7], all[9])); // 2 4 2 4
  float four[4] = (float[4])plain;
  put(four[1]); // 9
}
