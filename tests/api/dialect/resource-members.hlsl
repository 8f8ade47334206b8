struct Record { float first, rest[4]; };
StructuredBuffer<Record> Records : register(t0);
struct Table {
  StructuredBuffer<Record> rows;
  float at(uint i) { return this.rows[i].first; }
};
Table table() {
  Table made;
  made.rows = Records;
  return made;
}

void test() {
  const Table own = table();
  put(own.at(One)); // 5
  put((own).rows[2].first); // 10
  put(table().rows[3].first); // 15
}
