// RUN: dxstep %s -T cs_6_6 | FileCheck %s --implicit-check-not="ptr addrspace(3)]" --implicit-check-not="{{(phi|select .*) ptr}}"
// The optimizer merges the three cases, and looks their addresses up in tables.

globallycoherent RWStructuredBuffer<uint> Out;
groupshared uint Spheres, Cones, Boxes;
groupshared uint SphereList[8], ConeList[8], BoxList[8];

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  uint slot;
  switch (Out[lane]) {
  case 0: InterlockedAdd(Spheres, 1, slot); SphereList[slot] = lane; break;
  case 1: InterlockedAdd(Cones, 1, slot); ConeList[slot] = lane; break;
  case 2: InterlockedAdd(Boxes, 1, slot); BoxList[slot] = lane; break;
  }
  GroupMemoryBarrierWithGroupSync();
  Out[lane] = SphereList[lane] + ConeList[lane] + BoxList[lane];
}

// CHECK-DAG: atomicrmw add ptr addrspace(3) @Spheres
// CHECK-DAG: atomicrmw add ptr addrspace(3) @Cones
// CHECK-DAG: atomicrmw add ptr addrspace(3) @Boxes
