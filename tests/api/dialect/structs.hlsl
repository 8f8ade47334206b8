struct Wide { float a; double b; float c; float total() { return a + c; } };
struct Inner { float2 xy; int n; };
struct Outer { Inner inner; float w; float twice() { w *= 2; return w; } };
StructuredBuffer<Wide> Records : register(t0);
groupshared Outer Shared[2];
groupshared Wide Mixed[2];

void test() {
  put(Records[0].c); // 4
  put(Records[0].total()); // 4
  Outer outer = (Outer)float4(1, 2, 3.5, 4 * One);
  put((float4)outer); // 1 2 3 4
  put((float3)(Inner)outer); // 1 2 3
  Shared[One] = outer;
  put(Shared[One].twice()); // 8
  Mixed[One].b = 2.5;
  Mixed[One].c = 3;
  GroupMemoryBarrierWithGroupSync();
  put(Mixed[1].b + Mixed[1].c); // 5.5
}
