// A missing feature is named as such, and does not stand in the way of the file's other entry points.
// RUN: not dxstep %s -T gs_6_0 -E expand --json | FileCheck %s --check-prefix=GEOMETRY
// RUN: dxstep %s -T vs_6_0 -E place | FileCheck %s

struct Vertex { float4 position : SV_Position; };

// CHECK: define void @place()
Vertex place(Vertex v) { return v; }

// GEOMETRY: "message": "geometry shaders are not supported yet"
// GEOMETRY: "unsupported": true
[maxvertexcount(1)]
void expand(point Vertex input[1], inout PointStream<Vertex> stream) { stream.Append(input[0]); }
