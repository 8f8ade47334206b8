// Only what the entry point reaches is emitted, wherever it is defined.
// RUN: dxstep %s -T cs_6_6 | FileCheck %s --implicit-check-not=unreached
// RUN: dxstep %s -T cs_6_6 -Od | FileCheck %s --implicit-check-not=unreached
// RUN: dxstep %s -T lib_6_6 | FileCheck %s --check-prefix=LIB --implicit-check-not=unreached

globallycoherent RWStructuredBuffer<float> Out;

float later(float x);
float unreached(float x) { return later(x) * 5; }

namespace tools {
float unreached(int x) { return x; }
float twice(float x) { return later(x) * 2; }
}

template <typename T> struct Box {
  T Value;
  T get();
};
template <typename T> T Box<T>::get() { return Value; }

struct Pair {
  float A, B;
  float sum();
  float unreached();
};
float Pair::sum() { return A + B; }
float Pair::unreached() { return A - B; }

export float offered(float x) { return tools::twice(x); }

[shader("compute")]
[numthreads(1, 1, 1)]
void main() {
  Box<float> box = {Out[1]};
  Pair pair = {box.get(), Out[2]};
  Out[0] = tools::twice(pair.sum());
}

float later(float x) { return sin(x); }

// CHECK: define void @main()
// CHECK: @dx.op.unary.f32(i32 13,
// CHECK-NOT: define

// LIB: define {{.*}}offered
// LIB: define void @main()
