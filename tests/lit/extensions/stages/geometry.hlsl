// RUN: dxstep %s -T gs_6_0 | FileCheck %s
// RUN: dxstep %s -E split | FileCheck %s --check-prefix=SPLIT
// RUN: dxstep %s -E loose -DOTHER -HV 2018 | FileCheck %s --check-prefix=LOOSE
// RUN: not dxstep %s -E loose -DOTHER 2>&1 | FileCheck %s --check-prefix=STRICT
// RUN: not dxstep %s -T gs_6_0 -E few 2>&1 | FileCheck %s --check-prefix=FEW
// RUN: not dxstep %s -T gs_6_0 -E bare 2>&1 | FileCheck %s --check-prefix=BARE

struct Vertex {
  float4 position : SV_Position;
  float2 uv[2] : UV;
};
struct Layered { float depth : DEPTH; uint layer : SV_RenderTargetArrayIndex; };

void emit(inout TriangleStream<Layered> to, float depth, uint layer) {
  Layered one = {depth, layer};
  to.Append(one);
}

static const uint Most = 3;

// CHECK: [[I:%.*]] = {{.*}}call i32 @dx.op.gsInstanceID.i32(i32 100)
// CHECK: [[P:%.*]] = {{.*}}call i32 @dx.op.primitiveID.i32(i32 108)
// CHECK: [[V:%.*]] = {{.*}}call float @dx.op.loadInput.f32(i32 4, i32 1, i32 [[P]], i8 1, i32 [[I]])
// CHECK: @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float [[V]])
// CHECK: @dx.op.storeOutput.i32(i32 5, i32 1, i32 0, i8 0, i32 [[I]])
// CHECK: @dx.op.emitStream(i32 97, i8 0)
// CHECK: @dx.op.cutStream(i32 98, i8 0)
// CHECK: = !{i32 3, i32 6, i32 1, i32 5, i32 2}
[maxvertexcount(Most * 2)] [instance(2)]
void main(triangle Vertex corners[3], inout TriangleStream<Layered> strip,
          uint instance : SV_GSInstanceID, uint primitive : SV_PrimitiveID) {
  emit(strip, corners[instance].uv[primitive].y, instance);
  strip.RestartStrip();
}

// SPLIT: @dx.op.storeOutput.f32(i32 5, i32 2, i32 0, i8 0, float 2.0
// SPLIT: @dx.op.emitStream(i32 97, i8 1)
// SPLIT: = !{i32 6, i32 1, i32 3, i32 1, i32 1}
[maxvertexcount(1)]
void split(lineadj Vertex ends[4], inout PointStream<Layered> a, inout PointStream<Layered> b) {
  b.Append((Layered)2);
  a.Append((Layered)0);
}

// LOOSE: @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 3.0
// STRICT: error: cannot initialize a parameter of type 'Layered'
#ifdef OTHER
struct Other { float depth; uint layer; };
[maxvertexcount(1)] void loose(point Vertex v[1], inout PointStream<Layered> s) { s.Append((Other)3); }
#endif

// FEW: error: a 'triangle' input must be an array of 3
[maxvertexcount(1)] void few(triangle Vertex v[2], inout PointStream<Vertex> s) {}

// BARE: error: 'bare' needs the attribute [maxvertexcount(N)]
void bare(point Vertex v[1], inout PointStream<Vertex> s) {}
