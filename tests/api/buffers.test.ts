// The layouts of structured and byte-address buffers, and the resources that are dropped.

import { describe, expect, test } from 'vitest';
import { formatTrace } from '../../cli/format.ts';
import { layoutsOf, listMembers, sharedStructs, type CBufferMember } from '../../sdk/node.ts';
import { layOutCells } from '../../web/panes/cbuffers/cells.ts';
import { foldRows, rowsLoadedBy } from '../../web/panes/cbuffers/folds.ts';
import { compile } from './support.ts';

const places = (members: CBufferMember[] = []) =>
  listMembers(members).map(([{ name, offset, size }]) => `${name} ${offset}+${size}`);

const run = await compile(
  `struct Span { float from; float to; };
struct Spark { float3 at; float2 uv; bool lit; Span life; float trail[2]; float2x2 turn; };
struct Tag { uint kind : 3; uint : 2; int rank : 11; uint id; };
StructuredBuffer<Spark> Sparks;
StructuredBuffer<Tag> Tags;
ConstantBuffer<Spark> First;
Texture2D<float3> Photo;
RWBuffer<unorm float> Mask;
cbuffer Idle { float4 Never; }
Texture2D<float> Fog;
Buffer<float> Layers[4];
RWStructuredBuffer<float2> Out;
[numthreads(8, 1, 1)] void main(uint i : SV_DispatchThreadID) {
  Out[i] = Sparks[i].life.to + First.trail[1] + Tags[i].rank + Photo[uint2(i, 0)].y + Mask[i];
}`,
  ['-T', 'cs_6_6'],
  'sparks.hlsl',
);
const { trace } = run;

describe('a structured buffer', () => {
  const [sparks, tags, out] = trace.structuredBuffers;

  test('has its stride, and its members down to the nested ones', () => {
    expect(sparks).toMatchObject({ name: 'Sparks', type: 'Spark', stride: 56 });
    expect(places(sparks?.members)).toEqual([
      'at 0+12',
      'uv 12+8',
      'lit 20+4',
      'life 24+8',
      'from 24+4',
      'to 28+4',
      'trail 32+8',
      'turn 40+16',
    ]);
    expect(sparks?.loads.flatMap(({ bytes }) => bytes)).toEqual([{ offset: 28, size: 4 }]);
    expect(out).toMatchObject({ stride: 8, members: [{ name: '$Element', type: 'float2' }] });
  });

  test('has its bit-fields', () => {
    expect(tags?.members).toMatchObject([
      { name: 'kind', offset: 0, bits: { first: 0, width: 3 } },
      { name: 'rank', offset: 0, bits: { first: 5, width: 11 } },
      { name: 'id', offset: 4 },
    ]);
  });

  test('parts from a cbuffer of the same struct at the first member that moves', () => {
    expect(sharedStructs(layoutsOf(trace))).toMatchObject([
      { type: 'Spark', parting: { member: 'uv', structured: 12, cbuffer: 16 } },
      { type: 'Span', parting: null },
    ]);
  });

  test("has names where DXC's annotations leave no doubt about its type", async () => {
    const { trace: ir } = await compile(
      `target triple = "dxil-pc-shadermodel6.0-compute"
      %struct.Dot = type { <2 x float>, <3 x i32> }
      %"class.StructuredBuffer<Dot>" = type { %struct.Dot }
      !dx.resources = !{!0}
      !dx.typeAnnotations = !{!1}
      !0 = !{!{!{i32 0, ptr undef, !"Dots", i32 0, i32 0, i32 1, i32 12, i32 0, !{i32 1, i32 20}}}, null, null, null}
      !1 = !{i32 0, %struct.Dot undef, !2, %"class.StructuredBuffer<Dot>" undef, !{i32 28, !{i32 6, !"h", i32 3, i32 0}}}
      !2 = !{i32 28, !{i32 6, !"uv", i32 3, i32 0, i32 7, i32 9}, !{i32 6, !"cell", i32 3, i32 16, i32 7, i32 5}}`,
      ['--passes=verify'],
      'in.ll',
    );
    expect(places(ir.structuredBuffers[0]?.members)).toEqual(['uv 0+8', 'cell 8+12']);
  });

  test('has offsets, but no names, in IR', async () => {
    const { trace: ir } = await compile(run.ir(run.indexOf('dxil-legalize')!), [], 'in.ll');
    const buffer = ir.structuredBuffers.find(({ name }) => name === 'Sparks');
    expect(buffer?.members.map(({ offset }) => offset)).toEqual([0, 12, 20, 24, 32, 40]);
  });
});

test('a byte-address buffer has the structs that it is used as, and the bytes of each stride', async () => {
  const { trace: raw } = await compile(
    `struct Vertex { float3 at; uint color; };
    ByteAddressBuffer Mesh; RWByteAddressBuffer Log;
    Vertex fetch(ByteAddressBuffer from, uint i) { return from.Load<Vertex>(i * 16); }
    [numthreads(8, 1, 1)] void main(uint i : SV_DispatchThreadID) {
      Log.Store2(i * 32 + 4, fetch(Mesh, i).color);
    }`,
    ['-T', 'cs_6_6'],
  );
  expect(
    raw.byteAddressBuffers.map(({ name, type, stride, members }) => [
      name,
      type,
      stride,
      ...places(members),
    ]),
  ).toEqual([
    ['Mesh', 'Vertex', 16, 'at 0+12', 'color 12+4'],
    ['Mesh', null, 16, 'read 12+4'],
    ['Log', null, 32, 'written 4+8'],
  ]);
});

test('a binding has its type as it is declared', () => {
  expect(trace.bindings.map(({ type }) => type)).toEqual(
    expect.arrayContaining(['Texture2D<float3>', 'RWBuffer<unorm float>', 'ConstantBuffer<Spark>']),
  );
});

test('a dropped resource has the step before which it was still in the table', async () => {
  expect(trace.unused.map((one) => `${one.name} ${one.class} ${one.line}`)).toEqual([
    'Idle CBuffer 9',
    'Fog SRV 10',
    'Layers SRV 11',
  ]);
  for (const { name, step, pass } of trace.unused) {
    const index = run.indexOf(step)!;
    const has = async (at: number) =>
      (await run.tables(at, undefined, { lines: false })).bindings.some((one) => one.name === name);
    expect([await has(index - 1), await has(index)]).toEqual([pass !== 'clang-codegen', false]);
  }
});

test('the command line prints all of that', () => {
  const text = formatTrace(trace).replace(/ +/g, ' ');
  for (const line of [
    'structured buffer Sparks: Spark, stride 56',
    ' to 28 4 float',
    ' rank 0 4 int bits 5–15',
    'They part at uv: byte 12 in Sparks, and byte 16 in First.',
    'Declared and dropped',
  ])
    expect(text).toContain(line);
});

test('the picture folds a long array, but none of its rows that are loaded', async () => {
  const { trace: long } = await compile(
    `cbuffer Table { float4 Rows[40]; } RWBuffer<float4> Out;
    [numthreads(1, 1, 1)] void main() { Out[0] = Rows[20]; }`,
    ['-T', 'cs_6_6'],
  );
  const cbuffer = long.cbuffers[0]!;
  const stretches = foldRows(layOutCells(cbuffer), new Set(cbuffer.loads.flatMap(rowsLoadedBy)));
  expect(stretches.flatMap(({ rows, folded }) => (folded ? [] : rows))).toEqual([0, 1, 2, 20, 39]);
});
