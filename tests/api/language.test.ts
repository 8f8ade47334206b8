// The values that the language extension's intrinsics and conversions give, read with the interpreter.

import { expect, test } from 'vitest';
import { execute } from '../../wasm-bindings/execute/index.ts';
import { compile } from './support.ts';

const variables = `
  float3 v = float3(1, -2, 3);
  float4 w = float4(4, 5, 6, 7);
  int2 n = int2(-3, 8);
  uint u = 5;
  float2x2 small = { 1, -2, 3, 4 };
  float3x3 medium = { 2, 0, 1, 1, 3, 2, 1, 1, 4 };
  float4x4 large = { 1, 2, 3, 4, 5, 0, 7, 8, 2, 6, 4, 1, 3, 1, 1, 2 };
  uint2x2 mask = { 1, 2, 3, 4 };
  matrix whole = large;
  float first, second;`;

const cases: [expression: string, value: number][] = [
  ['max(v, 0).y', 0],
  ['min(n, 2.5).y', 2.5],
  ['max(u, 7)', 7],
  ['clamp(v, 0, w).z', 3],
  ['pow(w, 2).y', 25],
  ['lerp(v, w, 0.5).x', 2.5],
  ['lerp(0, 10, true)', 10],
  ['step(0, v).y', 0],
  ['smoothstep(0, 8, w).x', 0.5],
  ['mad(n, 2, 0.5).x', -5.5],
  ['fmod(w, 4).z', 2],
  ['dot(v, w)', 12],
  ['dot(v, 1)', 2],
  ['length(int2(3, 4))', 5],
  ['cross(v, w).x', -27],
  ['abs(small)[0][1]', 2],
  ['max(small, 2)[0][0]', 2],
  ['any(small) + all(large)', 1],
  ['mul(v, large).w', -9],
  ['mul(large, v).y', 26],
  ['mul(n, small).x', 21],
  ['mul(2, v).z', 6],
  ['select(n, 1, 2.5).x', 1],
  ['determinant(small)', 10],
  ['determinant(medium)', 18],
  ['determinant(large)', 232],
  ['(sincos(0, first, second), first + 2 * second)', 2],
  ['modf(-2.25, first)', -0.25],
  ['first', -2],
  ['frexp(12.0, first)', 0.75],
  ['first', 4],
  ['isfinite(v).x + isfinite(asfloat(0x7f800000))', 1],
  ['(mask << 2)[1][0]', 12],
  ['(mask & 2)[1][0]', 2],
  ['(mask[1].g = 9, mask[1][1])', 9],
  ['pick(v, 1).y', -1],
  ['pick(2, 0.5)', 1],
  ['whole[3][3]', 2],
  ['float3(v > 0).x', 1],
  ['dot(v > 0, w.xyz)', 10],
  ['((v > 0 && v < 2) * 7).x', 7],
  ['(v < 0 || v > 2 ? w.xyz : v).z', 6],
  ['(n ? 1 : 2).y', 1],
];

test('intrinsics and conversions give the values that HLSL defines', async () => {
  const stores = cases.map(([expression], index) => `Out[${index}] = ${expression};`);
  const run = await compile(
    `RWStructuredBuffer<float> Out;
     float3 pick(float3 a, float3 b) { return a + b; }
     float pick(float a, float b) { return a * b; }
     [numthreads(1, 1, 1)] void main() { ${variables}\n${stores.join('\n')} }`,
    ['-T', 'cs_6_0', '-HV', '2018'],
    'input.hlsl',
  );
  expect(run.trace.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  const { buffers } = await execute(run, run.trace.steps.length - 1);
  const values = buffers[0]!.values.map(Number);
  expect(cases.map(([expression], index) => [expression, values[index]])).toEqual(cases);
});
