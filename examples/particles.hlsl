// One step of a particle system: a whole
// shader to follow from source to container.
struct Particle {
  float3 position;
  float3 velocity;
};

cbuffer Frame {
  float3 Gravity;
  float Seconds;
};

RWStructuredBuffer<Particle> Particles;

float3 advance(float3 value, float3 rate) {
  return value + rate * Seconds;
}

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  float3 velocity = Particles[id.x].velocity;
  float3 position = Particles[id.x].position;
  velocity = advance(velocity, Gravity);
  Particles[id.x].velocity = velocity;
  Particles[id.x].position = advance(position, velocity);
}
