// RUN: dxstep %s -T cs_6_6 | FileCheck %s
// Stock LLVM crashes on a copy between two buffers, and on filling a struct.

struct Item { float3 Place; int Links[2]; };
AppendStructuredBuffer<Item> Alive : register(u0);
ConsumeStructuredBuffer<Item> Waiting : register(u1);
RWStructuredBuffer<Item> Items : register(u2);

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  Alive.Append(Waiting.Consume());
  Item blank = (Item)0;
  blank.Links[lane & 1] = lane;
  Items[lane] = blank;
}

// CHECK-NOT: @llvm.mem
// CHECK: @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle %{{.*}}, i32 0, i8 7,
// CHECK: @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %{{.*}}, i32 12, i8 1,
// CHECK: @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %{{.*}}, i32 16, i8 1,
// CHECK: @dx.op.rawBufferStore.f32(i32 140,
// CHECK-NOT: @llvm.mem
