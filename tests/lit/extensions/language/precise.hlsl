// The optimizer may cancel (a + b) - b, unless the result is precise.
// RUN: dxstep %s -T cs_6_0 | FileCheck %s

StructuredBuffer<float> Values;
RWStructuredBuffer<float> Out;

struct Result { precise float value; };

precise float viaResult(float a, float b) { return (a + b) - b; }

[numthreads(1, 1, 1)]
void main() {
  // CHECK: fadd float
  // CHECK: fsub float
  float sum = Values[0] + Values[1];
  precise float local = sum - Values[1];
  Out[0] = local;

  // CHECK: fadd float
  // CHECK: fsub float
  Out[1] = viaResult(Values[2], Values[3]);

  // CHECK: fmul float
  Result result;
  result.value = Values[4] * Values[5];
  Out[2] = result.value;

  // CHECK: @dx.op.unary.f32(i32 13, {{.*}}), !dx.precise
  precise float exact = sin(Values[6]);
  Out[3] = exact;
  // CHECK: @dx.op.unary.f32(i32 12, float %{{[^,]*$}}
  const float loose = cos(Values[7]);
  Out[4] = loose;
}
// CHECK-NOT: annotation
