cbuffer Frame {
  float Time;
  float3 GlowColor;
};

float4 main(float2 uv : TEXCOORD) : SV_Target {
  float2 p = float2(uv.x - 0.5, 0.6 - uv.y);
  float dim = 1;
  if (p.y < 0) {
    // The sea mirrors the sky, through waves that shrink with distance.
    float distance = 0.1 / (0.02 - p.y);
    p.x += 0.25 * p.y * sin(60 * distance + 3 * Time);
    p.y = -p.y * (1 + 0.1 * sin(20 * p.x + 35 * distance - 2 * Time));
    dim = 0.65;
  }
  float3 sky = lerp(float3(1, 0.45, 0.35), float3(0.12, 0.08, 0.35),
                    saturate(2 * p.yyy));
  float toSun = length(p - float2(0, 0.17 + 0.08 * sin(0.5 * Time)));
  float glow = smoothstep(0.125, 0.115, toSun) + 0.6 * exp(-7 * toSun);
  return float4((sky + glow * GlowColor) * dim, 1);
}
