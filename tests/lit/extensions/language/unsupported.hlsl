// A missing feature is named as such, and does not stand in the way of the file's other entry points.
// RUN: not dxstep %s -T gs_6_0 -E expand --json | FileCheck %s --check-prefix=GEOMETRY
// RUN: not dxstep %s -T cs_6_5 -E trace 2>&1 | FileCheck %s --check-prefix=QUERY --implicit-check-not=error:
// RUN: dxstep %s -T vs_6_0 -E place | FileCheck %s

struct Vertex { float4 position : SV_Position; };

// CHECK: define void @place()
Vertex place(Vertex v) { return v; }

// GEOMETRY: "message": "geometry shaders are not supported yet"
// GEOMETRY: "unsupported": true
[maxvertexcount(1)]
void expand(point Vertex input[1], inout PointStream<Vertex> stream) { stream.Append(input[0]); }

[numthreads(1, 1, 1)]
void trace() {
  RayQuery<RAY_FLAG_NONE> query;
  // QUERY: :[[@LINE+1]]:9: error: ray tracing and ray queries are not supported yet ('RayQuery')
  query.Proceed();
}
