// RUN: %clang_cc1 -triple dxil-pc-shadermodel6.6-compute -finclude-default-header -DFACTOR=3 \
// RUN:   -emit-llvm -disable-llvm-passes -o - %s | FileCheck %s -DFACTOR=3
// RUN: %clang_dxc -T cs_6_6 -DFACTOR=5 -Vd -Fo %t.dxil %s
// RUN: llvm-objcopy --dump-section=DXIL=%t.bc %t.dxil
// RUN: llvm-dis < %t.bc | FileCheck %s -DFACTOR=5
// RUN: dxstep %s -T cs_6_6 -DFACTOR=7 --step=clang-codegen | FileCheck %s -DFACTOR=7
// RUN: %clang_cc1 -triple dxil-pc-shadermodel6.6-compute -finclude-default-header -verify %s
// RUN: not %clang_cc1 -triple dxil-pc-shadermodel6.6-compute -finclude-default-header -verify \
// RUN:   -DFACTOR=3 -x hlsl < %s 2>&1 | FileCheck %s --check-prefix=UNSEEN

// CHECK: mul i32 %{{.*}}, [[FACTOR]]
// UNSEEN: diagnostics expected but not seen

RWBuffer<uint> Products : register(u0);

[numthreads(8, 1, 1)]
void main(uint index : SV_GroupIndex) {
  Products[index] = index * FACTOR; // expected-error {{use of undeclared identifier 'FACTOR'}}
}
