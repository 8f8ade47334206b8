struct Record { float first; float rest[3]; bool on; };
StructuredBuffer<Record> Records : register(t0);

void test() {
  uint status;
  Record record = Records.Load(One, status);
  put(float3(record.first, record.rest[One], record.on)); // 5 7 1
  put(CheckAccessFullyMapped(status)); // 1
}
