// -Od
typedef float Record[5];
StructuredBuffer<Record> Records : register(t0);

void test() {
  uint status;
  Record record = Records.Load(One, status);
  put(float2(record[One], CheckAccessFullyMapped(status))); // 6 1
}
