// RUN: dxstep %s -T lib_6_6 | FileCheck %s
// An exported function makes its own handles.

RWStructuredBuffer<float> Field : register(u2);
cbuffer Settings : register(b1) { float Scale; };

export void put(uint at) { Field[at] = Scale; }

// CHECK: define {{.*}}put
// CHECK: ResBind { i32 1, i32 1, i32 0, i8 2 }
// CHECK: ResBind { i32 2, i32 2, i32 0, i8 1 }
// CHECK: cbufferLoadLegacy.f32
// CHECK: rawBufferStore.f32
