float pick(float3 a, float3 b) { return 3; }
float pick(float a, float b) { return 1; }
float kind(int n) { return 1; }
float kind(float x) { return 2; }
float corner(float2x2 m) { return m._12; }
float saturate(float x) { return 42; }
static const float distance = 7;
struct RayDesc { float length; };

interface Sized { float size(); };
struct Base { float side; };
class Square : Sized, Base {
  float size() { return side * side; }
  float grown(float by) { return side + by; }
  float grown(float2 by) { return side + by.y; }
  float operator[](uint i) { return side * i; }
  float operator+(float x) { return side + x; }
};
static const Square Fixed = {3};
float measure(const Square s) { return s.size(); }

void test() {
  put(pick(float3(1, 2, 3), 1)); // 3
  put(kind(uint(One))); // 1
  put(corner(float4(1, 2, 3, 4))); // 2
  put(distance); // 7
  put(measure(Fixed)); // 9
  put(Fixed.grown(One) + Fixed.grown(float2(0, 2))); // 9
  put(Fixed[2] + (Fixed + 1)); // 10
}
