// A hull shader is two functions. One runs for
// each control point, and one for the patch.
// The domain shader places each new vertex.
struct Point { float3 place : POSITION; };
struct Factors {
  float edges[3] : SV_TessFactor;
  float inside : SV_InsideTessFactor;
};

cbuffer Detail { float Level; }

Factors divide(InputPatch<Point, 3> corners) {
  Factors f;
  for (uint i = 0; i < 3; ++i)
    f.edges[i] = Level / corners[i].place.z;
  f.inside = f.edges[0];
  return f;
}

[domain("tri")] [partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[patchconstantfunc("divide")]
Point hull(InputPatch<Point, 3> corners,
           uint i : SV_OutputControlPointID) {
  return corners[i];
}

[domain("tri")]
float4 place(Factors f, OutputPatch<Point, 3> c,
             float3 w : SV_DomainLocation)
    : SV_Position {
  return float4(c[0].place * w.x +
                c[1].place * w.y +
                c[2].place * w.z, 1);
}
