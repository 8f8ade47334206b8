// Cbuffer layouts, packing rules and loads.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { CBufferMember, CBufferValue } from '../../sdk/tables/index.ts';
import { runExample } from './examples.ts';
import { compile } from './support.ts';

const options = ['-T', 'cs_6_6', '-enable-16bit-types'];

const shader = (declarations: string, value: string) => `${declarations}
RWBuffer<float> Out;
[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) { Out[0] = ${value}; }`;

async function membersOf(declarations: string, value: string) {
  const { trace } = await compile(shader(declarations, value), options);
  expect(trace.status).toBe('ok');
  return trace.cbuffers[0]!.members;
}

const outline = ({ name, type, offset, size, rule }: CBufferMember) =>
  `${type} ${name} ${offset}+${size} ${rule}`;

describe('a layout', () => {
  test('names the rule that placed each member, and counts the waste', async () => {
    const source = `struct S { uint x; bool2 y; };
      cbuffer CB { float a; float3 b; float c[2]; float2 d; double e; float3 f; half g; int h; double i2;
                   S s; row_major float2x3 m; }`;
    const { trace } = await compile(shader(source, 'a'), options);
    const [{ members, ...whole }] = trace.cbuffers as [(typeof trace.cbuffers)[0]];
    expect(members.map(outline)).toEqual([
      'float a 0+4 first',
      'float3 b 4+12 follows',
      'float[2] c 16+20 array',
      'float2 d 36+8 follows',
      'double e 48+8 row',
      'float3 f 64+12 row',
      'half g 76+2 follows',
      'int h 80+4 row',
      'double i2 88+8 aligned',
      'S s 96+12 struct',
      'float2x3 m 112+28 matrix',
    ]);
    expect(members[9]!.members!.map(outline)).toEqual([
      'uint x 96+4 first',
      'bool2 y 100+8 follows',
    ]);
    expect(members[10]).toMatchObject({ rowMajor: true, count: 2, element: { type: 'float3' } });
    expect(whole).toMatchObject({ name: 'CB', size: 140, rows: 9, wasted: 42 });
  });

  test('follows packoffset, and skips what takes no bytes', async () => {
    const members = await membersOf(
      `struct None {};
       cbuffer CB { float late : packoffset(c2.y); float2 early : packoffset(c0.z); None none[2]; }`,
      'late',
    );
    expect(members.map(outline)).toEqual([
      'float2 early 8+8 packoffset',
      'float late 36+4 packoffset',
    ]);
  });

  test('gives a ConstantBuffer<T> one member, as DXC does', async () => {
    const members = await membersOf(
      'struct Base { int a; }; struct T : Base { float b; }; ConstantBuffer<T> Params;',
      'Params.b',
    );
    expect(members.map(outline)).toEqual(['T Params 0+8 struct']);
    expect(members[0]!.members!.map(outline)).toEqual(['int a 0+4 first', 'float b 4+4 follows']);
  });

  test('points out an offset that DXC would not give', async () => {
    const [, column] = await membersOf('cbuffer CB { float a; float2x1 column; }', 'a');
    expect(column).toMatchObject({ offset: 16, rule: 'irregular', expectedOffset: 4 });
  });

  test('keeps the names of IR input to the end', async () => {
    const first = (await runExample('cbuffer-rows.hlsl')).ir(0);
    const { trace } = await compile(first, ['--passes=default<O2>,backend'], 'first.ll');
    expect(trace.cbuffers[0]!.members.map(({ name, offset }) => `${name} ${offset}`)).toEqual([
      'Direction 0',
      'Strength 12',
      'Weights 16',
      'Fade 52',
      'Colors 64',
    ]);
  });
});

test('each form of load gives the bytes it reads', async () => {
  const run = await runExample('cbuffer-rows.hlsl');
  const loadsAt = async (step: number) => {
    const { loads } = (await run.tables(step)).cbuffers[0]!;
    const lines = run.ir(step).split('\n');
    for (const { irLine } of loads) expect(lines[irLine - 1]).toMatch(/load/i);
    return loads.map(({ row, bytes, indexed }) => ({ row, bytes, ...indexed }));
  };
  const rows = [
    { row: 0, bytes: [{ offset: 12, size: 4 }] },
    { row: 3, bytes: [{ offset: 48, size: 4 }] },
    { row: 3, bytes: [{ offset: 56, size: 4 }] },
    { row: 4, bytes: [{ offset: 72, size: 4 }], stride: 16, count: 2 },
  ];
  expect(await loadsAt(run.indexOf('dxil-op-lower')!)).toEqual(rows);
  for (const id of ['dxil-mem-intrinsics', 'dxil-cbuffer-access', 'dxil-resource-access']) {
    const loads = await loadsAt(run.indexOf(id)!);
    expect(loads).toMatchObject([rows[0], rows[1], { row: 3 }, { row: 4, stride: 16, count: 2 }]);
  }
});

describe('random layouts', () => {
  const scalarSizes = { float: 4, uint: 4, bool: 4, half: 2, int16_t: 2, double: 8, uint64_t: 8 };
  type Scalar = keyof typeof scalarSizes;
  type Type =
    | { scalar: Scalar; length: number }
    | { scalar: Scalar; rows: number; columns: number; rowMajor: boolean }
    | { element: Type; count: number }
    | { fields: Type[] };

  const scalar = fc.constantFrom(...(Object.keys(scalarSizes) as Scalar[]));
  const upTo = (min: number, max: number) => fc.integer({ min, max });
  const { type } = fc.letrec<{ type: Type }>((tie) => ({
    type: fc.oneof(
      { maxDepth: 3 },
      { weight: 5, arbitrary: fc.record({ scalar, length: upTo(1, 4) }) },
      fc.record({ scalar, rows: upTo(2, 4), columns: upTo(2, 4), rowMajor: fc.boolean() }),
      fc.record({ element: tie('type'), count: upTo(1, 3) }),
      fc.record({ fields: fc.array(tie('type'), { minLength: 1, maxLength: 3 }) }),
    ),
  }));

  const roundUp = (value: number, unit: number) => Math.ceil(value / unit) * unit;
  const repeat = (size: number, count: number) => roundUp(size, 16) * (count - 1) + size;

  /** DXC's packing rules. Adds the offset and size of every field, innermost first, to `found`. */
  function place(one: Type, end: number, found: number[][]): [offset: number, size: number] {
    const row = roundUp(end, 16);
    if ('length' in one) {
      const [unit, size] = [scalarSizes[one.scalar], scalarSizes[one.scalar] * one.length];
      return [(roundUp(end, unit) % 16) + size > 16 ? row : roundUp(end, unit), size];
    }
    if ('rows' in one) {
      const [count, length] = one.rowMajor ? [one.rows, one.columns] : [one.columns, one.rows];
      return [row, repeat(scalarSizes[one.scalar] * length, count)];
    }
    if ('element' in one) return [row, repeat(place(one.element, row, found)[1], one.count)];
    let next = row;
    for (const field of one.fields) {
      const [offset, size] = place(field, next, found);
      found.push([offset, size]);
      next = offset + size;
    }
    return [row, next - row];
  }

  function declare(one: Type, name: string, structs: string[]): string {
    if ('length' in one) return `${one.scalar}${one.length > 1 ? one.length : ''} ${name};`;
    if ('element' in one) return declare(one.element, `${name}[${one.count}]`, structs);
    if ('rows' in one) {
      return `${one.rowMajor ? 'row' : 'column'}_major ${one.scalar}${one.rows}x${one.columns} ${name};`;
    }
    const body = one.fields.map((field, index) => declare(field, `f${index}`, structs)).join(' ');
    return `S${structs.push(`struct S${structs.length + 1} { ${body} };`)} ${name};`;
  }

  function listFields({ element, members = [] }: Partial<CBufferValue>): CBufferMember[] {
    return element ? listFields(element) : members.flatMap((one) => [...listFields(one), one]);
  }

  test("have the offsets of DXC's rules", async () => {
    const buffers = fc.sample(fc.array(type, { minLength: 1, maxLength: 6 }), {
      seed: 4,
      numRuns: 150,
    });
    const structs: string[] = [];
    const declared = buffers.map((fields, buffer) => {
      const body = fields.map((field, index) => declare(field, `m${buffer}_${index}`, structs));
      return `cbuffer B${buffer} : register(b${buffer}) { ${body.join(' ')} }`;
    });
    const source = shader([...structs, ...declared].join('\n'), '0');
    const { trace } = await compile(source, [...options, '--stock', '--passes=verify']);
    expect(trace.diagnostics).toEqual([]);
    expect(trace.cbuffers).toHaveLength(buffers.length);

    for (const [index, fields] of buffers.entries()) {
      const expected: number[][] = [];
      const [, size] = place({ fields }, 0, expected);
      const found = listFields(trace.cbuffers[index]!);
      expect(
        [trace.cbuffers[index]!.size, found.map((one) => [one.offset, one.size])],
        declared[index],
      ).toEqual([size, expected]);
      expect(found.filter(({ rule, name }) => rule === 'irregular' || name === '')).toEqual([]);
    }
  });
});
