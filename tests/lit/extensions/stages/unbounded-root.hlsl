// An unbounded range covers all the registers from its first.
// RUN: dxstep %s -T cs_6_0 --json | FileCheck %s

Buffer<float> All[] : register(t0, space1);
Buffer<float> Some[4] : register(t3);
RWBuffer<float> Out;

// CHECK: "status": "ok"
[RootSignature("DescriptorTable(UAV(u0), SRV(t0, space = 1, numDescriptors = unbounded)),"
               "DescriptorTable(SRV(t1, numDescriptors = unbounded))")]
[numthreads(1, 1, 1)]
void main(uint i : SV_GroupID) { Out[0] = All[i][0] + Some[i][0]; }
