// RUN: dxstep %s -T cs_6_6 -enable-16bit-types | FileCheck %s
// RUN: not dxstep %s -T cs_6_5 -enable-16bit-types 2>&1 | FileCheck %s --check-prefix=OLD

RWStructuredBuffer<uint4> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  const uint4 given = Out[0];
  const uint8_t4_packed bytes = pack_u8(given);
  Out[1] = unpack_u8u32(bytes) + unpack_s8s16(pack_clamp_s8((int16_t4)given));
  Out[2] = msad4(given.x, given.yz, 0);
}

// CHECK-DAG: call i32 @dx.op.pack4x8.i32(i32 220, i8 0,
// CHECK-DAG: call %dx.types.fouri32 @dx.op.unpack4x8.i32(i32 219, i8 0,
// CHECK-DAG: call i32 @dx.op.pack4x8.i16(i32 220, i8 2,
// CHECK-DAG: call %dx.types.fouri16 @dx.op.unpack4x8.i16(i32 219, i8 1,
// CHECK-COUNT-4: call i32 @dx.op.tertiary.i32(i32 50,
// OLD: error: the operation pack4x8 needs shader model 6.6
