// RUN: dxstep %s -T cs_6_6 | FileCheck %s
// After the handle come the kind of atomic, three coordinates and the value.

struct Cell { float weight; int2 range; uint hits[4]; };
RWStructuredBuffer<Cell> Cells : register(u0);
RWBuffer<uint> Counts : register(u1);
RWTexture2D<uint> Heads : register(u2);
RWByteAddressBuffer Raw : register(u3);
RWBuffer<uint64_t> Wide : register(u4);

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  uint old;
  InterlockedMin(Cells[id.x].range.y, -3);
  InterlockedXor(Cells[1].hits[id.x], 5);
  InterlockedMax(Counts[id.x], 9, old);
  InterlockedCompareExchange(Heads[id.xy], old, 11, old);
  Raw.InterlockedAdd(8, old);
  Raw.InterlockedMin(12, -1);
  float previous;
  Raw.InterlockedExchangeFloat(16, 1.0, previous);
  Raw.InterlockedCompareStore64(24, 1, 2);
  InterlockedOr(Wide[0], 6);
}

// CHECK: atomicBinOp.i32(i32 78, {{.*}}, i32 4, i32 [[X:%[0-9]+]], i32 8, i32 undef, i32 -3)
// CHECK: atomicBinOp.i32(i32 78, {{.*}}, i32 3, i32 1, i32 %{{.*}}, i32 undef, i32 5)
// CHECK: [[MOST:%[0-9]+]] = {{.*}}atomicBinOp.i32(i32 78, {{.*}}, i32 7, i32 [[X]], i32 undef, i32 undef, i32 9)
// CHECK: [[HEAD:%[0-9]+]] = {{.*}}atomicCompareExchange.i32(i32 79, {{.*}}, i32 undef, i32 [[MOST]], i32 11)
// CHECK: atomicBinOp.i32(i32 78, {{.*}}, i32 0, i32 8, i32 undef, i32 undef, i32 [[HEAD]])
// CHECK: atomicBinOp.i32(i32 78, {{.*}}, i32 4, i32 12, i32 undef, i32 undef, i32 -1)
// CHECK: atomicBinOp.i32(i32 78, {{.*}}, i32 8, i32 16, i32 undef, i32 undef, i32 1065353216)
// CHECK: atomicCompareExchange.i64(i32 79, {{.*}}, i32 24, i32 undef, i32 undef, i64 1, i64 2)
// CHECK: atomicBinOp.i64(i32 78, {{.*}}, i32 2, i32 0, i32 undef, i32 undef, i64 6)
// 0x8100010: with Int64Ops and AtomicInt64OnTypedResource
// CHECK: !{i32 0, i64 135266320,
