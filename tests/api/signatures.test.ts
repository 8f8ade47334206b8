// Signatures as the API gives them, and the rule that extensions only fill gaps.

import { expect, test } from 'vitest';
import { signaturesOf } from '../../sdk/tables/signatures.ts';
import { compile } from './support.ts';

/** Where a vertex shader's outputs go, as `register.components`. */
async function packed(fields: string): Promise<string[]> {
  const source = `struct S { ${fields} }; void main(out S s) { s = (S)0; }`;
  const run = await compile(source, ['-T', 'vs_6_2', '-enable-16bit-types'], 'input.hlsl');
  const { entries } = await signaturesOf(run, run.trace.steps.length - 1);
  return entries[0]!.outputs.map(({ register, mask }) => `${register}.${mask}`);
}

test.each([
  [
    'takes the first place that fits',
    'float2 a : A; float3 b : B; float c : C;',
    ['0.xy', '1.xyz', '0.z'],
  ],
  [
    'keeps interpolation modes and widths apart',
    'float a : A; uint b : B; half c : C; centroid float d : D; int e : E;',
    ['0.x', '1.x', '2.x', '3.x', '1.y'],
  ],
  [
    'puts a system value after the others, and not beside an array',
    'uint a[2] : A; uint b : SV_ViewportArrayIndex; uint3 c : C; uint3 d : D; uint e : E;',
    ['0.x', '2.x', '0.yzw', '1.yzw', '3.x'],
  ],
  [
    'gives clip and cull distances registers of their own',
    'float a : A; float b : SV_ClipDistance0; float c : C; float2 d : SV_CullDistance0;',
    ['0.x', '1.x', '0.y', '1.yz'],
  ],
])('packing %s', async (_, fields, expected) => {
  expect(await packed(fields)).toEqual(expected);
});

test('a semantic on a struct is numbered on through its fields', async () => {
  const source = `struct Base { float2 a : IGNORED; }; struct S : Base { float b[2]; };
    uint main(S s : UV3) : SV_Target { return s.b[1]; }`;
  const run = await compile(source, ['-T', 'ps_6_0'], 'input.hlsl');
  const { entries } = await signaturesOf(run, run.indexOf('dxil-legalize')!);
  expect(entries[0]!.inputs).toMatchObject([
    { id: 0, semantic: 'UV', indices: [3], mask: 'xy', used: '', interpolation: 'Linear' },
    { id: 1, semantic: 'UV', indices: [4, 5], mask: 'z', used: 'z', systemValue: null },
  ]);
  expect(entries[0]!.outputs).toMatchObject([{ systemValue: 'Target', type: 'uint', register: 0 }]);
});

test('stock LLVM has dummy accesses and no signatures', async () => {
  const source = 'float4 main(float4 color : COLOR) : SV_Target { return color; }';
  const run = await compile(source, ['-T', 'ps_6_0', '--stock'], 'input.hlsl');
  expect(await signaturesOf(run, 0)).toEqual({ entries: [], dummyAccesses: 2 });
});

test('where stock succeeds, its container stands, even with -1 for true', async () => {
  const source = `RWBuffer<float4> Data;
    [numthreads(1, 1, 1)] void main() { Data[0] = Data[1] > 0; }`;
  const run = await compile(source, ['-T', 'cs_6_0'], 'input.hlsl');
  const stock = await compile(source, ['-T', 'cs_6_0', '--stock'], 'input.hlsl');
  expect(run.container?.length).toBeGreaterThan(0);
  // Only the hash comes before.
  expect(run.container?.subarray(20)).toEqual(stock.container?.subarray(20));
  expect(run.trace.steps.filter(({ origin }) => origin === 'dxstep')).toEqual([]);
});

test('malformed signature metadata is an error', async () => {
  const source = `target triple = "dxil-pc-shadermodel6.0-pixel"
    define void @main() !dxstep.signatures !0 { ret void }
    !0 = !{!1, null, null}
    !1 = !{!"nonsense"}`;
  const run = await compile(source, ['--passes=verify'], 'input.ll');
  await expect(signaturesOf(run, 0)).rejects.toThrow('malformed');
});
