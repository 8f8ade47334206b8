// The binding table and the register map, at every kind of step.

import { describe, expect, test } from 'vitest';
import { changedTables, type Binding } from '../../sdk/tables/index.ts';
import { unplacedTables } from '../../sdk/tables/inspect.ts';
import type { Run } from '../../sdk/node.ts';
import { runExample } from './examples.ts';
import { compile } from './support.ts';

const places = (bindings: Binding[]) =>
  bindings.map(
    (one) =>
      `${one.name} ${one.class} ${one.space}:${one.register ?? '?'}+${one.count ?? 'all'}${one.implicit ? ' implicit' : ''}`,
  );

const at = (run: Run, id: string) => run.tables(run.indexOf(id)!);

const mixed = `
struct Item { float3 position; uint tag; };
AppendStructuredBuffer<Item> Queue : register(u3, space2);
RWStructuredBuffer<Item> Plain : register(u4, space2);
Buffer<double> Wide : register(t5);
ByteAddressBuffer Bytes[2];
RWBuffer<int4> Unused : register(u9);
float Scale;

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Item item = Plain[i];
  item.tag = Bytes[1].Load(0) + (uint)(Wide[i] * Scale);
  Queue.Append(item);
}`;

/** IR that stores to a UAV for each of `[name, register or null, size]`. */
function moduleWith(resources: [string, number | null, number][]) {
  const type = 'target("dx.TypedBuffer", i32, 1, 0, 1)';
  const names = resources.map(
    ([name]) => `@${name}.str = private constant [${name.length + 1} x i8] c"${name}\\00"`,
  );
  const body = resources.map(([name, register, size], order) => {
    const create =
      register === null ? `implicitbinding(i32 ${order}, i32 0` : `binding(i32 0, i32 ${register}`;
    return `%${name} = call ${type} @llvm.dx.resource.handlefrom${create}, i32 ${size}, i32 0, ptr @${name}.str)
      call void @llvm.dx.resource.store.typedbuffer(${type} %${name}, i32 0, i32 1)`;
  });
  return `target triple = "dxil-pc-shadermodel6.6-compute"
${names.join('\n')}
define void @main() "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" {
${body.join('\n')}
  ret void
}`;
}

describe('the binding table', async () => {
  const run = await compile(mixed, ['-T', 'cs_6_6'], 'mixed.hlsl');

  test('is read from the first IR, through its initializers', async () => {
    const { bindings, tablesNote } = await at(run, 'clang-codegen');
    expect(tablesNote).toBeUndefined();
    expect(places(bindings)).toEqual([
      'Wide SRV 0:5+1',
      'Bytes SRV 0:?+2 implicit',
      'Unused UAV 0:9+1',
      'Queue UAV 2:3+1',
      'Plain UAV 2:4+1',
      '$Globals CBuffer 0:?+1 implicit',
    ]);
    expect(bindings.filter(({ counter }) => counter).map(({ name }) => name)).toEqual(['Queue']);
  });

  test('is read from the metadata at the end, and still knows what was implicit', () => {
    expect(run.trace.bindings).toMatchObject([
      { name: 'Bytes', kind: 'RawBuffer', format: null, register: 0, count: 2, implicit: true },
      { name: 'Wide', kind: 'TypedBuffer', format: 'u32', register: 5, implicit: false, line: 5 },
      { name: 'Queue', kind: 'StructuredBuffer', stride: 16, counter: true, file: 'mixed.hlsl' },
      { name: 'Plain', space: 2, register: 4, counter: false },
      { name: '$Globals', class: 'CBuffer', register: 0, implicit: true },
    ]);
  });

  test.each(['-O3', '-O0'])('keeps every used resource at every step under %s', async (level) => {
    const one = await compile(mixed, ['-T', 'cs_6_6', level]);
    expect(one.indexOf('dxil-op-lower')).toBeDefined();
    for (let step = one.indexOf('clang-codegen')!; step < one.trace.steps.length; step++) {
      const { bindings, cbuffers, tablesNote } = await unplacedTables(one, step);
      const used = bindings.filter(({ name }) => name !== 'Unused');
      expect([
        tablesNote,
        used.map(({ name, counter }) => name + (counter ? '+' : '')).sort(),
      ]).toEqual([undefined, ['$Globals', 'Bytes', 'Plain', 'Queue+', 'Wide']]);
      expect(cbuffers).toMatchObject([{ size: 4, members: [{ name: 'Scale', offset: 0 }] }]);
    }
  });

  test('is empty before there is IR, and refuses a step that does not exist', async () => {
    expect(await run.tables(-1)).toMatchObject({ bindings: [], cbuffers: [] });
    await expect(run.tables(run.trace.steps.length)).rejects.toThrow(RangeError);
  });

  test('survives lowering without metadata', async () => {
    const { trace } = await compile(moduleWith([['Out', 7, 1]]), ['--passes=dxil-op-lower']);
    expect(places(trace.bindings)).toEqual(['Out UAV 0:7+1']);
  });

  test('says so when an analysis crashes, and keeps the other tables', async () => {
    const broken = moduleWith([['Out', 7, 1]]).replace(
      'ret void',
      '%x = call {i32, i1} @llvm.dx.resource.load.typedbuffer(target("dx.Strange") poison, i32 0)\nret void',
    );
    const { trace } = await compile(broken, ['--passes=verify', '--stock']);
    expect(trace.tablesNote).toMatch(/did not finish/);
    expect(places(trace.bindings)).toEqual(['Out UAV 0:7+1']);
  });

  test('marks the steps that change a table', async () => {
    const fit = await runExample('first-fit.hlsl');
    const changes = [];
    for await (const { step, tables } of changedTables(fit)) {
      changes.push([fit.trace.steps[step]!.pass, tables]);
    }
    expect(changes).toEqual([
      ['clang-codegen', ['bindings']],
      ['dxil-resource-implicit-binding', ['bindings']],
    ]);
  });
});

describe('the register map', () => {
  test('gives the reason for each gap that is passed over', async () => {
    const run = await compile(
      moduleWith([
        ['A', 1, 1],
        ['B', 4, 1],
        ['Three', null, 3],
        ['Rest', null, 0],
        ['One', null, 1],
      ]),
    );
    const { allocation, strips, forecast } = run.trace.registers;
    expect(
      allocation.map(({ text, skipped }) => [text, ...skipped.map(({ reason }) => reason)]),
    ).toEqual([
      [
        'Three needs 3 registers in a row in space 0 and gets u5–u7',
        'u0 is too small: 1 register, not 3',
        'u2–u3 is too small: 2 registers, not 3',
      ],
      [
        'Rest needs an unbounded range of registers in space 0 and gets u8 and up',
        expect.stringMatching(/^u0 has an end/),
        expect.stringMatching(/^u2–u3 has an end/),
      ],
      ['One needs 1 register in space 0 and gets u0'],
    ]);
    expect(strips[0]!.ranges.map(({ from, to, kind }) => [from, to, kind])).toEqual([
      [0, 0, 'implicit'],
      [1, 1, 'explicit'],
      [2, 3, 'free'],
      [4, 4, 'explicit'],
      [5, 7, 'implicit'],
      [8, null, 'implicit'],
    ]);
    expect(forecast).toBe(false);
    expect((await run.tables(-1)).registers).toMatchObject({
      forecast: true,
      strips: [{ class: 'UAV' }],
    });
  });

  test('shows an overlap', async () => {
    const { trace } = await compile(
      moduleWith([
        ['Many', 2, 4],
        ['Late', 5, 3],
      ]),
    );
    expect(trace.status).toBe('error');
    expect(trace.registers.strips[0]!.overlaps).toEqual([
      { from: 5, to: 5, text: 'Many and Late both use u5' },
    ]);
  });

  test('gives "resource cannot be allocated" a name, a size and the free ranges', async () => {
    const { trace } = await runExample('no-room.hlsl');
    expect(trace.diagnostics).toMatchObject([
      {
        line: 6,
        notes: [
          'Frames needs 3 registers in a row in space 0, but the only free ranges are: u0–u1, u3',
        ],
      },
    ]);
  });
});
