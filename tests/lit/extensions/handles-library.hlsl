// RUN: dxstep %s -T lib_6_6 | FileCheck %s
// An exported function makes its own handles.

RWStructuredBuffer<float> Field : register(u2);
cbuffer Settings : register(b1) { float Scale; };

export void put(uint at) { Field[at] = Scale; }

// CHECK: define {{.*}}put
// CHECK: load {{.*}}, ptr @Settings
// CHECK: load {{.*}}, ptr @Field
// CHECK: cbufferLoadLegacy.f32
// CHECK: rawBufferStore.f32
