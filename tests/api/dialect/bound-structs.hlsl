struct Record { float first, rest[4]; };
struct Table {
  StructuredBuffer<Record> rows;
  float at(uint i) { return rows[i].first; }
};
Table Bound : register(t0);
template <typename T> struct Box { T value; };
ConstantBuffer<Box<float3> > Boxed : register(b0);
struct Counter { static float count; };
float Counter::count = 40;

float second(Table table) { return table.rows[2].first; }

void test() {
  put(second(Bound)); // 10
  put((Bound).at(One)); // 5
  Table copy = Bound;
  put(copy.at(3)); // 15
  copy = Bound;
  put(copy.at(4)); // 20
  put(Boxed.value); // 0 1 2
  put(((Box<float2>)One).value); // 1 1
  put(Counter::count += One); // 41
}
