// What an early step has and a later pass removes.

import { expect, test } from 'vitest';
import { removedLater, withLastingFaults } from '../../sdk/node.ts';
import { compile } from './support.ts';

const shader = (layout: string) => `cbuffer Camera : register(b0) { float Zoom; };
Buffer<float> Albedo : register(t0);
RWBuffer<float> Out : register(u0);
RWBuffer<uint64_t> Ticks : register(u1);
void tick(uint i) { Ticks[i] += Albedo[i]; }
[RootSignature("${layout}")] [numthreads(1, 1, 1)]
void main() { Out[0] = Zoom; }
`;

test('an unused resource and its flag have the pass that removes them', async () => {
  const run = await compile(shader('CBV(b0), DescriptorTable(UAV(u0))'), ['-T', 'cs_6_6']);
  expect(run.trace.status).toBe('ok');
  const rows = await removedLater(run, 0);
  expect(rows.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['Albedo', 'Ticks', 'Int64Ops']),
  );
  for (const { name, step, pass } of rows) {
    const has = async (at: number) => {
      const { bindings, flags } = await run.tables(at);
      return [...bindings, ...flags.set].some((row) => row.name === name);
    };
    expect([await has(step - 1), await has(step)], name).toEqual([true, false]);
    expect(pass).toBe(run.trace.steps[step].pass);
  }
  expect(await removedLater(run, run.trace.steps.length - 1)).toEqual([]);
});

test.for([
  ['CBV(b0), DescriptorTable(UAV(u0))', []],
  ['CBV(b0)', ['Out']],
] as const)('the root signature %s lacks only what lasts', async ([layout, expected]) => {
  const run = await compile(shader(layout), ['-T', 'cs_6_6']);
  const tables = await run.tables(0);
  const names = (indexes: number[]) => indexes.map((index) => tables.bindings[index].name);
  expect(names(tables.rootSignatures[0].unmatched)).toContain('Albedo');
  expect(names(withLastingFaults(run, tables)[0].unmatched)).toEqual(expected);
});
