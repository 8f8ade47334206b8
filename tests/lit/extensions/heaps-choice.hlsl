// RUN: dxstep %s -T cs_6_6 | FileCheck %s --implicit-check-not=@.str

[numthreads(8, 1, 1)]
void main(uint i : SV_DispatchThreadID) {
  RWBuffer<uint> side;
  if (i > 3)
    side = ResourceDescriptorHeap[20];
  else
    side = ResourceDescriptorHeap[21];
  side[i] = i;
}

// CHECK-DAG: @dx.op.createHandleFromHeap(i32 218, i32 20,
// CHECK-DAG: @dx.op.createHandleFromHeap(i32 218, i32 21,
