// Each entry point of a library has signatures of its own.
// RUN: dxstep %s -T lib_6_3 | FileCheck %s

[shader("vertex")]
float4 place(uint id : SV_InstanceID) : SV_Position { return id; }

[shader("pixel")]
uint shade() : SV_Target { return 1; }

// CHECK-DAG: !{ptr @place, !"place", !{{[0-9]+}},
// CHECK-DAG: !{ptr @shade, !"shade", !{{[0-9]+}},
// CHECK-DAG: !"SV_InstanceID"
// CHECK-DAG: !"SV_Target"
