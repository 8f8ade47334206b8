// A missing feature is named as such, and does not stand in the way of the file's other entry points.
// RUN: not dxstep %s -T lib_6_8 --json | FileCheck %s --check-prefix=NODE
// RUN: dxstep %s -T vs_6_0 -E place | FileCheck %s

struct Vertex { float4 position : SV_Position; };

// CHECK: define void @place()
Vertex place(Vertex v) { return v; }

// NODE: "message": "work graphs are not supported yet"
// NODE: "unsupported": true
[Shader("node")] [NodeLaunch("thread")]
void spawn(ThreadNodeInputRecord<Vertex> record) {}
