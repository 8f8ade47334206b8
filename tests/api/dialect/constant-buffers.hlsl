struct Base { float a, b; };
struct Empty {};
struct Light : Base {
  float c;
  float sum() { return a + b + c; }
};
struct Frame {
  float3x3 columns;
  row_major float2x3 rows;
  Light lights[2];
  float4x4 full;
};
ConstantBuffer<Frame> Constants : register(b0);
Frame frame() { return Constants; }

void test() {
  put(Constants.columns[1]); // 1 5 9
  put(Constants.columns._m21_m02); // 6 8
  put(Constants.rows[One][2]); // 18
  put(mul(Constants.columns, float3(0, 0, One))); // 8 9 10
  put(Constants.full._12); // 32
  put(Constants.lights[One].c); // 26
  put(frame().lights[One].sum()); // 75
  Frame copy = frame();
  put(float2(copy.rows._21, copy.lights[0].c)); // 16 22
}
