// On an empty struct in a ConstantBuffer, stock Clang would corrupt its heap.
// RUN: dxstep %s -T cs_6_6 | FileCheck %s
// RUN: dxstep %s -T cs_6_6 -Od --json | FileCheck %s --check-prefix=TRACE
// RUN: not dxstep %s -T cs_6_6 --stock 2>&1 | FileCheck %s --check-prefix=STOCK

struct Empty {};
struct Derived : Empty {};
struct Holder {
  Empty inner[2];
};

ConstantBuffer<Empty> A;
ConstantBuffer<Derived> B;
ConstantBuffer<Holder> C;
RWBuffer<uint> Out;

uint seven(Empty a, Derived b, Holder c) { return 7; }

// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 7,
// TRACE: "valid": true
// STOCK: StructType::create may not be given an empty list of members
[numthreads(1, 1, 1)] void main() { Out[0] = seven(A, B, C); }
