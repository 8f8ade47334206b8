// RUN: dxstep %s -T ps_6_6 | FileCheck %s --implicit-check-not=dx.resources --implicit-check-not=casthandle
// RUN: dxstep %s -T ps_6_6 -Od | FileCheck %s --check-prefix=PLAIN
// RUN: not dxstep %s -T ps_6_5 2>&1 | FileCheck %s --check-prefix=OLD
// RUN: not dxstep %s -T ps_6_6 -DMIXED 2>&1 | FileCheck %s --check-prefix=MIXED

struct Look { float4 Tint; uint Photo; };
struct Pair { Texture2D<float> Depth; SamplerComparisonState Less; };

template <typename T> T fetch(uint index) { return ResourceDescriptorHeap[index]; }
static ConstantBuffer<Look> Material = ResourceDescriptorHeap[1];

float4 main(float2 uv : UV, uint id : ID) : SV_Target {
  Texture2D photo = ResourceDescriptorHeap[NonUniformResourceIndex(id + Material.Photo)];
  float4 colour = photo.Sample((SamplerState)SamplerDescriptorHeap[2], uv);
  Pair shadow = { (Texture2D<float>)ResourceDescriptorHeap[3], SamplerDescriptorHeap[4] };
  colour *= shadow.Depth.SampleCmp(shadow.Less, uv, 0.5);
  globallycoherent RWTexture2D<unorm float> seen = ResourceDescriptorHeap[5];
  seen[uint2(id, 0)] = colour.x;
  fetch<RWStructuredBuffer<float3> >(6).IncrementCounter();
#ifdef MIXED
  SamplerState wrong = ResourceDescriptorHeap[7];
#endif
  return colour * Material.Tint;
}

// CHECK-DAG: [[LOOK:%.*]] = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 1, i1 false, i1 false)
// CHECK-DAG: annotateHandle(i32 216, %dx.types.Handle [[LOOK]], %dx.types.ResourceProperties { i32 13, i32 20 })
// CHECK-DAG: [[PHOTO:%.*]] = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 %{{.*}}, i1 false, i1 true)
// CHECK-DAG: annotateHandle(i32 216, %dx.types.Handle [[PHOTO]], %dx.types.ResourceProperties { i32 2, i32 1033 })
// CHECK-DAG: [[LESS:%.*]] = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 4, i1 true, i1 false)
// CHECK-DAG: annotateHandle(i32 216, %dx.types.Handle [[LESS]], %dx.types.ResourceProperties { i32 32782, i32 0 })
// CHECK-DAG: [[SEEN:%.*]] = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 5, i1 false, i1 false)
// CHECK-DAG: annotateHandle(i32 216, %dx.types.Handle [[SEEN]], %dx.types.ResourceProperties { i32 20482, i32 270 })
// CHECK-DAG: [[LIST:%.*]] = call %dx.types.Handle @dx.op.createHandleFromHeap(i32 218, i32 6, i1 false, i1 false)
// CHECK-DAG: annotateHandle(i32 216, %dx.types.Handle [[LIST]], %dx.types.ResourceProperties { i32 {{36876|37388}}, i32 12 })
// Both heaps' flags, and none for a structured buffer.
// CHECK: !{i32 0, i64 3221225472}

// PLAIN: @dx.op.createHandleFromHeap(i32 218, i32 %{{.*}}, i1 false, i1 true)
// OLD: :13:{{.*}} error: a descriptor heap needs shader model 6.6
// MIXED: :21:{{.*}} a sampler comes from SamplerDescriptorHeap
