// RUN: dxstep %s -T cs_6_6 -enable-16bit-types | FileCheck %s
// A tbuffer is packed like a cbuffer, bound like a texture, and read by rows.

struct Light { float3 Color; double Range; half Low, High; };
cbuffer Frame : register(b0) {
  uint Which;
  tbuffer Bones : register(t0) { float Scale; float4 Rows[8]; };
};
TextureBuffer<Light> Sun, Lamps[3] : register(t4, space1);
RWBuffer<float> Out : register(u0);

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Rows[Which].z;
  Out[1] = Sun.Range;
  Out[2] = Lamps[2].High;
}

// CHECK-DAG: ResourceProperties { i32 15, i32 144 }
// CHECK-DAG: ResourceProperties { i32 15, i32 28 }
// CHECK-DAG: ResBind { i32 4, i32 6, i32 1, i8 0 }, i32 6,
// CHECK-DAG: @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %{{.*}}, i32 1, i32 undef)
// CHECK-DAG: @dx.op.makeDouble
// CHECK-DAG: lshr i32 %{{.*}}, 16
// CHECK-DAG: !"Bones", i32 0, i32 0, i32 1, i32 15, i32 0,
// CHECK-DAG: !"Sun", i32 0, i32 1, i32 1, i32 15, i32 0,
// CHECK-DAG: !"Lamps", i32 1, i32 4, i32 3, i32 15, i32 0,
// CHECK-DAG: !"Frame", i32 0, i32 0, i32 1, i32 4, null}
