// The optimizer merges these two loads into one,
// through a choice of pointers. Stock LLVM 23 then
// crashes. Every step before the crash is kept.
RWStructuredBuffer<float> Day : register(u0);
RWStructuredBuffer<float> Night : register(u1);
RWStructuredBuffer<float> Sky : register(u2);

[numthreads(8, 8, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  float glow;
  if (id.y < 12)
    glow = Day[id.x];
  else
    glow = Night[id.x];
  Sky[id.x] = glow;
}
