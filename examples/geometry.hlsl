// A geometry shader gets a whole primitive,
// and appends vertices to a stream. This one
// turns a point into a square.
struct Point { float4 place : SV_Position; };
struct Corner {
  float4 place : SV_Position;
  float2 uv : TEXCOORD;
};

cbuffer Sprites { float Size; }

[maxvertexcount(4)]
void main(point Point center[1],
          inout TriangleStream<Corner> strip) {
  for (uint i = 0; i < 4; ++i) {
    Corner c;
    c.uv = (float2)uint2(i & 1, i >> 1);
    c.place = center[0].place;
    c.place.xy += (c.uv - 0.5) * Size;
    strip.Append(c);
  }
}
