void test() {
  uint2x2 bits = uint2x2(1, 6, 7, 8) * One;
  put(countbits(bits)); // 1 2 3 1
  put(firstbithigh(bits)); // 0 2 2 3
  put(firstbitlow(One > 0)); // 0
  put(WaveActiveSum(bits)); // 1 6 7 8
  put(WaveActiveBitOr(int(One))); // 1
  put(reversebits(int(One) << 30)); // 2
  put(lit(One, 0.5, 2)); // 1 1 0.25 1
}
