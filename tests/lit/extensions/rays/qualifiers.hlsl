// From shader model 6.7 on, or on request, the metadata says which stages read and write each field.
// RUN: dxstep %s -T lib_6_7 | FileCheck %s
// RUN: dxstep %s -T lib_6_6 -enable-payload-qualifiers | FileCheck %s
// RUN: dxstep %s -T lib_6_6 | FileCheck %s --check-prefix=NONE
// RUN: dxstep %s -T lib_6_7 -disable-payload-qualifiers | FileCheck %s --check-prefix=NONE

struct [raypayload] Load {
  float3 Colour : read(caller) : write(miss, closesthit);
  uint Seed[2] : write(caller) : read(anyhit);
};

[shader("miss")]
void sky(inout Load load) { load.Colour = 1; }

// CHECK: !dx.dxrPayloadAnnotations
// CHECK: %struct.Load.payload undef
// CHECK: !{i32 0, i32 545}
// CHECK: !{i32 0, i32 4098}
// NONE-NOT: dxrPayloadAnnotations
