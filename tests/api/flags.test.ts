// Shader flags, their causes, and where DXC's rules differ.

import { describe, expect, test } from 'vitest';
import type { Flags } from '../../sdk/tables/index.ts';
import { unplacedTables } from '../../sdk/tables/inspect.ts';
import { examples, runExample } from './examples.ts';
import { compile } from './support.ts';

const flag = ({ set }: Flags, name: string) => set.find((one) => one.name === name)!;

const shader = (declarations: string, body: string) => `${declarations}
[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
${body}
}`;

async function flagsOf(declarations: string, body: string, ...args: string[]) {
  const { trace } = await compile(shader(declarations, body), ['-T', 'cs_6_6', ...args]);
  expect(trace.status).toBe('ok');
  const { module, features } = trace.flags;
  expect(trace.flags.explained).toEqual({ module, features });
  return trace.flags;
}

/** The mask of the flags that have a cause. */
const caused = ({ set }: Flags, bit: 'moduleBit' | 'featureBit') =>
  set
    .filter((one) => one.causes.length > 0 && one[bit] !== null)
    .reduce((mask, one) => mask | (1n << BigInt(one[bit]!)), 0n);

test.each(examples)('the causes in $file add up to the mask at every step', async ({ file }) => {
  const run = await runExample(file);
  for (const [step, { id, changed }] of run.trace.steps.entries()) {
    if (!changed) continue;
    const { flags, tablesNote } = await unplacedTables(run, step);
    const { module, features, explained, functions } = flags;
    // An analysis that fails leaves tables whose zeros would add up too.
    expect(tablesNote, id).toBeUndefined();
    expect(functions, id).not.toEqual([]);
    expect(explained, id).toEqual({ module, features });
    expect(caused(flags, 'moduleBit'), id).toBe(BigInt(module));
    expect(caused(flags, 'featureBit'), id).toBe(BigInt(features));
  }
});

describe('a cause', async () => {
  const run = await runExample('wave-flags.hlsl');

  test.each(['clang-codegen', 'dxil-globals'])('has its line and call path at %s', async (id) => {
    const { flags } = await run.tables(run.indexOf(id)!);
    expect(flag(flags, 'DX11_1_DoubleExtensions').causes).toMatchObject([
      {
        text: 'fdiv works on a double',
        file: 'wave-flags.hlsl',
        line: 6,
        path: [
          { function: 'main', line: 15 },
          { function: 'shareOfWave', line: 10 },
          { function: 'share', line: 6 },
        ],
      },
    ]);
  });

  test('points into the last text that has its instruction', () => {
    const wave = flag(run.trace.flags, 'WaveOps');
    expect(wave).toMatchObject({ moduleBit: 19, featureBit: 14, device: 'D3D12_OPTIONS1.WaveOps' });
    const { step, irLines } = wave.causes[0]!;
    expect(run.ir(step).split('\n')[irLines[0]! - 1]).toContain('@llvm.dx.wave.reduce.sum');
  });

  test('that is a resource has the line of its declaration', () => {
    expect(flag(run.trace.flags, 'EnableRawAndStructuredBuffers').causes).toMatchObject([
      { text: 'Samples is a structured buffer', kind: 'resource', resource: 'Samples', line: 3 },
    ]);
  });

  test('counts for its function and for the callers', async () => {
    const { functions } = (await run.tables(run.indexOf('clang-codegen')!)).flags;
    const maskOf = (part: string) => functions.find(({ name }) => name.includes(part))!.module;
    expect(['5share', 'shareOfWave'].map(maskOf)).toEqual(['0x44', '0x80044']);
  });
});

test('options and 16-bit types', async () => {
  const body = ['RWBuffer<half> Out;', 'Out[i] = Out[i] * 3;'] as const;
  const flags = await flagsOf(...body, '-enable-16bit-types', '-all-resources-bound');
  expect(flags).toMatchObject({ module: '0x800120', features: '0x40000', from: 'metadata' });
  expect(flag(flags, 'AllResourcesBound').causes).toMatchObject([{ kind: 'option', line: null }]);
  expect(flag(flags, 'NativeLowPrecision').causes[0]).toMatchObject({ line: 3 });
  expect(flags.dxc).toMatchObject({ module: '0x800120', differences: [] });
});

test('UAV slots, typed loads, 64-bit integers and aliasing', async () => {
  const flags = await flagsOf(
    'RWBuffer<uint2> Many[9]; RWStructuredBuffer<uint64_t> Out;',
    'Out[i] = Many[i][0].y;',
    '-T',
    'cs_6_7',
  );
  expect(flags.set.map(({ name }) => name)).toEqual([
    'EnableRawAndStructuredBuffers',
    'TypedUAVLoadAdditionalFormats',
    'Max64UAVs',
    'Int64Ops',
    'ResMayNotAlias',
  ]);
  expect(flags.dxc!.differences).toEqual([]);
});

test("a flag of dxstep's extensions is explained by DXC's rule", async () => {
  const flags = await flagsOf(
    'RWTexture2D<float4> Image;',
    'Image[uint2(i, 0)] = Image[uint2(i, 1)];',
  );
  expect(flag(flags, 'TypedUAVLoadAdditionalFormats').causes).toMatchObject([
    { text: 'dx.op.textureLoad loads 4 components from a typed UAV', line: 3 },
  ]);
});

describe('DXC differs', () => {
  test('where LLVM counts a float division that follows a double', async () => {
    const flags = await flagsOf(
      'RWStructuredBuffer<double> Wide; RWBuffer<float> Out;',
      'Wide[i] = Wide[i] + 1;\nOut[i] = Out[0] / Out[1];',
    );
    expect(flag(flags, 'DX11_1_DoubleExtensions').causes).toMatchObject([
      { line: 4, text: expect.stringContaining('is not on a double') },
    ]);
    expect([flags.module, flags.dxc]).toMatchObject([
      '0x54',
      { module: '0x14', differences: [{ name: 'DX11_1_DoubleExtensions', setBy: 'llvm' }] },
    ]);
  });

  test('where LLVM has no rule for rasterizer-ordered views', async () => {
    const flags = await flagsOf('RasterizerOrderedBuffer<float> Out;', 'Out[i] = 1;');
    expect(flags.module).toBe('0x0');
    expect(flags.dxc).toMatchObject({
      module: '0x40000',
      features: '0x1000',
      differences: [{ name: 'ROVs', setBy: 'dxc', causes: [{ resource: 'Out', line: 1 }] }],
    });
  });
});
