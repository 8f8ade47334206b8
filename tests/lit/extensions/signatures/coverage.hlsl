// RUN: not dxstep %s -T ps_6_0 2>&1 | FileCheck %s

// CHECK: :[[@LINE+1]]:41: error: SV_Coverage and SV_InnerCoverage cannot both be inputs
float main(uint any : SV_Coverage, uint all : SV_InnerCoverage) : SV_Target { return any - all; }
