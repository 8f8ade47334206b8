// A global struct that holds resources and constants can be copied whole.
// RUN: dxstep %s -T ps_6_0 | FileCheck %s
// RUN: dxstep %s -T ps_6_0 -Od | FileCheck %s

struct Layer {
  Texture2D maps[2];
  float4 tint;
};
Layer Layers[2] : register(t4);

float4 read(Layer layer) { return layer.maps[1].Load(0) * layer.tint; }
float4 last(Layer all[2]) { return read(all[1]); }

// CHECK-DAG: [[MAP:%.*]] = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 {{[0-9]}}, i32 7,
// CHECK-DAG: @dx.op.textureLoad.f32(i32 66, %dx.types.Handle [[MAP]],
// CHECK-DAG: @dx.op.cbufferLoadLegacy.f32({{.*}}, i32 1)
float4 main() : SV_Target { return read(Layers[1]) + last(Layers); }
