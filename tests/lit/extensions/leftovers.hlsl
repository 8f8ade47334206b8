// Shaders on which LLVM's back end crashes, or leaves what DXIL does not have.
// RUN: dxstep %s -T ps_6_2 -enable-16bit-types -E shortIndex | FileCheck %s --check-prefix=INDEX
// RUN: dxstep %s -T ps_6_2 -enable-16bit-types -E chosenMember | FileCheck %s --check-prefix=CHOSEN
// RUN: dxstep %s -T ps_6_2 -enable-16bit-types -E twoExits --repair --json | FileCheck %s --check-prefix=VALID

struct Bone { float weight; struct Pair { float a, b; } pairs[3]; };
cbuffer Values { int16_t Which; half4 Halves; Bone Bones[4]; };
Texture1D<float> Steps;

// INDEX: getelementptr {{.*}} i32 %
float shortIndex() : SV_Target { return Halves[Which]; }

// CHOSEN: @dx.op.cbufferLoadLegacy.f32
float chosenMember(int i : I) : SV_Target {
  Bone bone = Bones[i];
  if (i)
    bone = Bones[i + 1];
  return bone.weight * (bone.pairs[1].a + bone.pairs[1].b);
}

float march(uint at) {
  float sum = 0;
  while (true) {
    float step = Steps[at++];
    if (step == 0)
      break;
    sum += step;
    if (sum > 2)
      return step;
  }
  return sum;
}

// VALID: "valid": true
float twoExits(uint start : I) : SV_Target { return march(start); }
