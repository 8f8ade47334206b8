// The values that DXC's language gives, in the shaders of dialect/. Each `put(…); // 1 2` must put those numbers.
// A first line of `// -HV 2018` gives options. The words at b0 and at t0 are the floats 0, 1, 2 and so on.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { execute } from '../../sdk/node.ts';
import { compile, root } from './support.ts';

const folder = join(root, 'tests/api/dialect');

// `dword` is what stock Clang refuses. `One` is unknown until the shader runs.
const before = `
RWStructuredBuffer<float> Out : register(u0);
static dword Next;
static float One;
void put(float x) { Out[Next++] = x; }
void put(float2 v) { put(v.x); put(v.y); }
void put(float3 v) { put(v.xy); put(v.z); }
void put(float4 v) { put(v.xy); put(v.zw); }
void put(float2x2 m) { put(m[0]); put(m[1]); }
#line 1
`;
const after = `
[numthreads(1, 1, 1)] void main(uint lane : SV_GroupIndex) { One = lane + 1; test(); }`;

const words = Array.from({ length: 120 }, (_, index) => index).join(', ');
const inputs = `
Buffers:
  - { Name: Constants, Format: Float32, Data: [${words}] }
  - { Name: Records, Format: Float32, Stride: 20, Data: [${words}] }
  - { Name: Out, Format: Float32, Stride: 4, FillSize: 512 }
DescriptorSets:
  - Resources:
      - { Name: Constants, Kind: ConstantBuffer, DirectXBinding: { Register: 0, Space: 0 } }
      - { Name: Records, Kind: StructuredBuffer, DirectXBinding: { Register: 0, Space: 0 } }
      - { Name: Out, Kind: RWStructuredBuffer, DirectXBinding: { Register: 0, Space: 0 } }
`;

test.for(readdirSync(folder))('%s', async (name) => {
  const source = readFileSync(join(folder, name), 'utf8');
  const options = /^\/\/ (-.*)/.exec(source)?.[1]?.split(' ') ?? [];
  const run = await compile(before + source + after, ['-T', 'cs_6_2', ...options], name);
  expect(run.trace.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(run.trace.status).toBe('ok');

  const { buffers } = await execute(run, run.trace.steps.length - 1, { inputs });
  const values = buffers.find((buffer) => buffer.name === 'Out')?.values ?? [];
  const lines = [...source.matchAll(/^ +(.*;) \/\/ ([-\d. ]+)$/gm)];
  const got = lines.map(([, code, numbers = '']) => {
    const own = values.splice(0, numbers.split(' ').length);
    return `${code} // ${own.map((value) => Number(Number(value).toFixed(4))).join(' ')}`;
  });
  expect(got).toEqual(lines.map(([line]) => line.trim()));
});
