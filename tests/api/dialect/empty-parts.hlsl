struct Empty {};
struct Tagged : Empty { float a; };
struct Gaps {
  Empty first;
  float2 a;
  Empty middle[2];
  Tagged tagged[2];
  uint bits : 4;
  Empty last;
};
struct Outer : Tagged { Empty gap; float b; };
struct Stored { Empty first; float a; Empty gap; float b; Tagged tagged; };
ConstantBuffer<Stored> Constants : register(b0);
ConstantBuffer<Empty> Nothing : register(b1);
static const Outer Known = {5, 6};

float seven(Empty unused) { return 7; }
float next() { return ++One; }
template <typename T> T both(float x) { T made = {x, x + 1}; return made; }

void test() {
  Gaps gaps = {One, 2, 3, 4, 21};
  put(float4(gaps.a, gaps.tagged[1].a, gaps.bits)); // 1 2 4 5
  Empty none = {gaps.first};
  Gaps copy = {none, gaps};
  put(float2(copy.a.y, copy.tagged[0].a)); // 2 3
  Outer outers[] = {One, 2, float2(3, 4)};
  put(float3(outers[0].b, outers[1].a, outers[One].b)); // 2 3 4
  put(float2(Known.a, Known.b)); // 5 6
  put(both<Outer>(8).b); // 9
  Stored stored = Constants;
  put(float3(stored.a, stored.b, stored.tagged.a)); // 0 1 4
  put(seven(Nothing)); // 7
  Outer counted = {next(), next()};
  put(float3(counted.a, counted.b, One)); // 2 3 3
}
