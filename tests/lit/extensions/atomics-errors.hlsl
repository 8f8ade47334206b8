// RUN: not dxstep %s -T cs_6_6 2>&1 | FileCheck %s
// A destination that no other thread could write to is an error.

Buffer<uint> Fixed;
RWBuffer<uint2> Pairs;

[numthreads(1, 1, 1)]
void main() {
  // CHECK: error: an atomic operation needs a writable resource
  InterlockedAdd(Fixed[0], 1);
  // CHECK: error: an atomic operation on a typed resource needs elements of one component
  InterlockedMax(Pairs[0].y, 1);
}
