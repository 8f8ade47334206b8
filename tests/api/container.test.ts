// Root signatures, the parts of a container, and opening one.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Tables } from '../../sdk/tables/index.ts';
import { assemble, partsOf } from './container-support.ts';
import { compile, engine } from './support.ts';

const source = `
cbuffer Tint : register(b1) { float Gain; float Bias; }
Buffer<float> Layers[2] : register(t3);
RWStructuredBuffer<double> Out : register(u0, space1);
[RootSignature("RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED), RootConstants(num32BitConstants = 2, b1),"
  "SRV(t8, visibility = SHADER_VISIBILITY_PIXEL), UAV(u0, space = 1),"
  "DescriptorTable(CBV(b5), SRV(t1, space = 0, numDescriptors = 4, offset = 9), visibility = SHADER_VISIBILITY_ALL),"
  "StaticSampler(s2, filter = FILTER_MIN_MAG_MIP_POINT, addressV = TEXTURE_ADDRESS_CLAMP)")]
[numthreads(1, 1, 1)] void main() { Out[0] = Layers[1][0] * Bias; }`;

const run = await compile(source, ['-T', 'cs_6_6']);
const bytes = Buffer.from(run.container ?? []);

const parts = partsOf(run);

const errorOf = async (input: Uint8Array) => {
  const { trace } = await compile(input);
  expect(trace.status).toBe('error');
  return trace.diagnostics[0]!.message;
};

describe('a root signature', () => {
  test('has each binding matched to its parameter', () => {
    expect(run.trace.bindings.map(({ name }) => name)).toEqual(['Layers', 'Out', 'Tint']);
    expect(run.trace.rootSignatures).toMatchObject([
      {
        entry: 'main',
        version: '1.1',
        flags: ['CBVSRVUAVHeapDirectlyIndexed'],
        words: 7,
        parameters: [
          { type: 'Constants32Bit', words: 2, ranges: [{ register: 1, bindings: [2] }] },
          { type: 'SRV', visibility: 'Pixel', ranges: [{ register: 8, bindings: [] }] },
          { type: 'UAV', ranges: [{ space: 1, bindings: [1] }] },
          {
            type: 'DescriptorTable',
            ranges: [
              { class: 'CBuffer', bindings: [] },
              {
                class: 'SRV',
                count: 4,
                bindings: [0],
                settings: ['DataStaticWhileSetAtExecute', 'offset 9'],
              },
            ],
          },
        ],
        samplers: [{ ranges: [{ register: 2, settings: ['MinMagMipPoint', 'Wrap/Clamp/Wrap'] }] }],
        unmatched: [],
      },
    ]);
  });

  test('is the same in the first IR as in the container', async () => {
    const { rootSignatures } = await run.tables(run.indexOf('clang-codegen')!);
    expect(rootSignatures).toEqual(run.trace.rootSignatures);
  });

  test('lists a binding that only another stage can see', async () => {
    const hidden = source.replace('VISIBILITY_ALL', 'VISIBILITY_VERTEX');
    const { trace } = await compile(hidden, ['-T', 'cs_6_6', '--stock']);
    expect([trace.status, trace.rootSignatures[0]!.unmatched]).toEqual(['error', [0]]);
  });
});

describe('a container', () => {
  test('has a table of its parts', () => {
    const table = run.trace.container!;
    expect(table).toMatchObject({ size: bytes.length, digest: bytes.toString('hex', 4, 20) });
    expect(Object.keys(parts)).toEqual(['DXIL', 'SFI0', 'HASH', 'ISG1', 'OSG1', 'RTS0', 'PSV0']);
    expect(table.parts.at(-1)!.details).toEqual([
      'CBV b1, space 0',
      'SRVTyped t3–t4, space 0',
      'UAVStructured u0, space 1',
    ]);
  });

  test('opens with the tables of the run that made it', async () => {
    const { trace } = await compile(bytes);
    const facts = ({ bindings, flags, rootSignatures, container }: Tables) => ({
      bindings: bindings.map((binding) => ({
        ...binding,
        file: undefined,
        line: undefined,
        type: undefined,
      })),
      flags: [flags.module, flags.features, flags.explained, flags.functions],
      rootSignatures,
      container,
    });
    expect(trace).toMatchObject({ status: 'ok', options: { language: 'container' } });
    expect(facts(trace)).toEqual(facts(run.trace));
    expect(trace.output).toContain('@dx.op.rawBufferStore.f64(');
    expect(trace.cbuffers).toMatchObject([
      { name: 'Tint', size: 8, loads: [{ bytes: [{ offset: 4 }] }] },
    ]);
  });

  test("opens with DXC's data layout, in which i8 is aligned to 32 bits", async () => {
    // The layout's characters are two 6-bit chunks each, at any bit of the stream.
    const bitsOf = (value: number, width: number) =>
      [...value.toString(2).padStart(width, '0')].reverse().join('');
    const spell = (text: string) =>
      [...Buffer.from(text)]
        .map((code) => bitsOf((code & 31) | 32, 6) + bitsOf(code >> 5, 6))
        .join('');
    const stream = [...parts.DXIL!].map((byte) => bitsOf(byte, 8)).join('');
    const changed = stream.replace(spell('i1:32-i8:8'), spell('i1:8-i8:32'));
    expect(changed).not.toBe(stream);
    const program = changed
      .match(/.{8}/g)!
      .map((byte) => parseInt([...byte].reverse().join(''), 2));

    const { trace } = await compile(assemble({ DXIL: Buffer.from(program), STAT: parts.DXIL }));
    expect([trace.status, trace.bindings.length, trace.flags.module]).toEqual(['ok', 3, '0x14']);
  });

  test("takes names and members from DXC's reflection data", async () => {
    const module = (name: string, rest = '') => `
      target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
      %hostlayout.View = type { [2 x [3 x <4 x float>]], %struct.Fog }
      %struct.Fog = type { i32, <2 x float> }
      !dx.resources = !{!0}
      !0 = !{null, null, !{!{i32 0, %hostlayout.View* undef, !"${name}", i32 0, i32 2, i32 1, i32 108, null}}, null}
      ${rest}`;
    const annotations = `!dx.typeAnnotations = !{!1}
      !1 = !{i32 0, %hostlayout.View undef, !2, %struct.Fog undef, !3}
      !2 = !{i32 108, !{i32 6, !"Bones", i32 2, !{i32 4, i32 3, i32 2}, i32 3, i32 0, i32 7, i32 9}, !{i32 6, !"Haze", i32 3, i32 96}}
      !3 = !{i32 12, !{i32 6, !"On", i32 3, i32 0, i32 7, i32 1}, !{i32 6, !"Range", i32 3, i32 4, i32 7, i32 9}}`;
    const tables: Partial<Tables> = {};
    await engine.call(
      'tables',
      { steps: { now: 0, names: 0 } },
      {
        files: { 'now.ll': module(''), 'names.ll': module('View', annotations) },
        onEvent: (done) => Object.assign(tables, done),
      },
    );
    expect(tables.bindings).toMatchObject([{ name: 'View', register: 2 }]);
    expect(tables.cbuffers![0]!.members).toMatchObject([
      { name: 'Bones', type: 'float4x3[2]', offset: 0, size: 96, element: { kind: 'matrix' } },
      { name: 'Haze', type: 'Fog', members: [{ type: 'bool' }, { name: 'Range', offset: 100 }] },
    ]);
  });

  test('opens with only a root signature', async () => {
    const { trace } = await compile(assemble({ RTS0: parts.RTS0 }));
    expect(trace).toMatchObject({ status: 'ok', steps: [], rootSignatures: [{ words: 7 }] });
  });
});

describe('a damaged container', () => {
  test('is told apart from other kinds of damage', async () => {
    expect(await errorOf(bytes.subarray(0, 10))).toMatch(/truncated: it has 10 bytes/);
    expect(await errorOf(bytes.subarray(0, 500))).toMatch(
      `truncated: it has 500 of the ${bytes.length}`,
    );
    expect(await errorOf(assemble({}))).toMatch(/no DXIL part/);
    expect(await errorOf(assemble({ SHEX: Buffer.alloc(8) }))).toMatch(/shader model 4 or 5/);
    expect(await errorOf(assemble({ ...parts, DXIL: parts.DXIL!.subarray(0, 99) }))).toMatch(
      /DXIL part is corrupt/,
    );
    expect(await errorOf(assemble({ ...parts, RTS0: parts.RTS0!.subarray(0, 40) }))).toMatch(
      /RTS0 part is corrupt/,
    );
  });

  const { offset, size } = run.trace.container?.parts[0] ?? { offset: 0, size: 0 };
  const flips = (min: number, max: number) =>
    fc.tuple(fc.integer({ min, max }), fc.integer({ min: 1, max: 255 })).map(([at, mask]) => {
      const copy = Buffer.from(bytes);
      copy[at]! ^= mask;
      return copy;
    });

  test('is always an error when its bitcode changes', async () => {
    await fc.assert(
      fc.asyncProperty(flips(offset + 32, offset + 7 + size), async (input) => {
        expect(await errorOf(input)).toMatch(/^the container.* is corrupt: /);
      }),
      { seed: 3, numRuns: 40, endOnFailure: true },
    );
  });

  test('opens or gives an error, whatever else changes', async () => {
    const elsewhere = fc.oneof(flips(4, offset + 31), flips(offset + 8 + size, bytes.length - 1));
    await fc.assert(
      fc.asyncProperty(elsewhere, async (input) => {
        const { status, diagnostics } = (await compile(input)).trace;
        expect(diagnostics.map(({ message }) => message)).toEqual(
          status === 'ok' ? [] : [expect.stringMatching(/^the container/)],
        );
      }),
      { seed: 3, numRuns: 80, endOnFailure: true },
    );
  });
});
