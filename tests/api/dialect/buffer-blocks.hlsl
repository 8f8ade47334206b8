#pragma pack_matrix(row_major)
cbuffer Block : register(b0) {
  float2x3 Rows[2];
#pragma pack_matrix(column_major)
  float2x3 Columns;
  namespace Fog {
    float Depth;
    float twice() { return 2; }
  }
  float Last = 99;
  bool Flag;
};

void test() {
  put(Rows[One][1]); // 12 13 14
  put(Columns[1]); // 17 21 25
  put(Fog::Depth * Fog::twice()); // 52
  put(Last); // 27
  put(Flag); // 1
}
