struct Record { float first, rest[4]; };
struct Table { StructuredBuffer<Record> rows; float scale; };
struct Scene { StructuredBuffer<Record> unused; float4 tint; Table table; };
cbuffer Block : register(b0) { Scene World; };

void test() {
  put(World.tint.y + World.table.scale); // 5
}
