// A library: three shaders that the
// driver joins into one pipeline.
RaytracingAccelerationStructure Scene
    : register(t0);
// No register: the linker picks one.
RWTexture2D<float4> Image;

struct Payload {
  float3 Color;
};

TriangleHitGroup Solid = {"", "Shade"};
RaytracingShaderConfig Sizes = {12, 8};

[shader("raygeneration")]
void Launch() {
  uint2 pixel = DispatchRaysIndex().xy;
  RayDesc ray = {float3(pixel, 0), 0,
                 float3(0, 0, 1), 100};
  Payload payload = {0, 0, 0};
  TraceRay(Scene, RAY_FLAG_FORCE_OPAQUE,
           0xff, 0, 1, 0, ray, payload);
  Image[pixel] = float4(payload.Color, 1);
}

[shader("closesthit")]
void Shade(inout Payload payload,
    BuiltInTriangleIntersectionAttributes hit) {
  payload.Color =
    float3(hit.barycentrics, RayTCurrent());
}

[shader("miss")]
void Sky(inout Payload payload) {
  payload.Color = float3(0.25, 0.5, 1);
}
