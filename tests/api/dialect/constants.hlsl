#ifndef __hlsl_dx_compiler
#error Engines choose their bindless path by this macro.
#endif
static const uint2 Tile = uint2(2, 3);
static const double Third = 1.0 / 3.0;
struct Limits {
  static const float Most = 2.5;
  static const float2 Range = float2(1, 4);
};

void test() {
  float cells[Tile.x * Tile.y];
  put(sizeof(cells)); // 24
  put(Limits::Most * Limits::Range); // 2.5 10
  double tenth = One * 1.0l * 0.1;
  put(float2(tenth == 0.1l, Third == 1.0l / 3.0l)); // 1 1
  switch (uint(-int(One))) {
  case -1:
    put(7); // 7
  }
}
