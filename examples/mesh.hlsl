// An amplification shader launches groups of a
// mesh shader, and hands them a payload. The
// threads of each group write a mesh together.
struct Task { float scale; };
struct Vertex { float4 place : SV_Position; };

StructuredBuffer<float3> Corners;
groupshared Task Shared;

[numthreads(1, 1, 1)]
void launch(uint3 group : SV_GroupID) {
  Shared.scale = 1 / (float)(group.x + 1);
  DispatchMesh(1, 1, 1, Shared);
}

[numthreads(3, 1, 1)]
[outputtopology("triangle")]
void mesh(uint i : SV_GroupIndex,
          in payload Task task,
          out vertices Vertex v[3],
          out indices uint3 faces[1]) {
  SetMeshOutputCounts(3, 1);
  v[i].place = float4(Corners[i] * task.scale, 1);
  if (i == 0)
    faces[0] = uint3(0, 1, 2);
}
