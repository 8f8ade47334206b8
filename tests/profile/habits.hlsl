// RUN: dxc -T ps_6_6 -HV 2021 %s
// What engines' shaders often do, and the other inputs of the workload do not.

#include "habits.hlsli"
#include "habits.hlsli"
#define TAPS 4

enum class Mode : uint { Sum, Most };

struct Light {
  float3 Place;
  uint Packed;
};

template <typename T> T combine(T a, T b, Mode mode) {
  if (mode == Mode::Most)
    return max(a, b);
  return a + b;
}

template <typename T> struct Slot {
  uint Index;
  T load(uint at) { return buffer().template Load<T>(at * sizeof(T)); }
  ByteAddressBuffer buffer() { return ResourceDescriptorHeap[Index]; }
};

cbuffer Frame { Slot<Light> Lights; Mode Blend; };

float4 main(float3 place : PLACE) : SV_Target {
  float3 lit = 0;
  [unroll] for (uint i = 0; i < TAPS; ++i) {
    Light light = Lights.load(i);
    if ((light.Packed >> 24) == 0 || light.Place.x - place.x > 0)
      continue;
    lit = combine(lit, (light.Place - place) * sin(i * 2.4), Blend);
  }
  return float4(lit, 1);
}
