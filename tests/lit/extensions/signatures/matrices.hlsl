// A register holds a matrix's column, or with row_major its row.
// RUN: dxstep %s -T vs_6_0 | FileCheck %s

float2 main(in float2x3 columns : A, row_major float2x3 rows : B) : OUT {
  return float2(columns[1][2], rows[1][2]);
}

// CHECK: loadInput.f32(i32 4, i32 0, i32 2, i8 1, i32 undef)
// CHECK: loadInput.f32(i32 4, i32 1, i32 1, i8 2, i32 undef)
// CHECK: !"A", i8 9, i8 0, !{{[0-9]+}}, i8 0, i32 3, i8 2, i32 0, i8 0,
// CHECK: !"B", i8 9, i8 0, !{{[0-9]+}}, i8 0, i32 2, i8 3, i32 3, i8 0,
