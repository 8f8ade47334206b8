// Comparing two runs.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alignSteps, compareRuns } from '../../sdk/compare/index.ts';
import { compile } from './support.ts';

const source = `RWBuffer<float> Out : register(u3);
cbuffer C { float a; float b; };
[numthreads(1, 1, 1)] void main() { Out[0] = a + b; }
`;

function commonLength(a: string[], b: string[]): number {
  if (a.length === 0 || b.length === 0) return 0;
  if (a[0] === b[0]) return 1 + commonLength(a.slice(1), b.slice(1));
  return Math.max(commonLength(a.slice(1), b), commonLength(a, b.slice(1)));
}

test('an alignment has every step once, in order, and pairs as many as can be', () => {
  const ids = fc.shuffledSubarray([...'abcdefg']);
  fc.assert(
    fc.property(ids, ids, (a, b) => {
      const pairs = alignSteps(a, b);
      expect(pairs.flatMap((pair) => pair.a ?? [])).toEqual([...a.keys()]);
      expect(pairs.flatMap((pair) => pair.b ?? [])).toEqual([...b.keys()]);
      const both = pairs.filter((pair) => pair.a !== null && pair.b !== null);
      expect(both.map((pair) => a[pair.a!])).toEqual(both.map((pair) => b[pair.b!]));
      expect(both.length).toBe(commonLength(a, b));
    }),
    { seed: 6 },
  );
});

test('equal runs never part, and runs part at the pass that one of them skips', async () => {
  const run = await compile(source, ['--stock']);
  expect(compareRuns(run, await compile(source, ['--stock']))).toMatchObject({
    parting: null,
    tables: [],
  });

  const { steps, parting } = compareRuns(
    run,
    await compile(source, ['--stock', '--skip=dxil-prepare,dxil-op-lower']),
  );
  expect(steps[parting!]).toEqual({ a: run.indexOf('dxil-op-lower'), b: null });
});

test('the tables differ by name', async () => {
  const other = source.replace('u3', 'u5, space1').replace('float b', 'double b');
  const { parting, tables } = compareRuns(await compile(source, []), await compile(other, []));
  expect(parting).toBe(0);
  expect(tables).toEqual([
    {
      table: 'bindings',
      name: 'Out',
      a: 'TypedBuffer<f32>, u3, space0',
      b: 'TypedBuffer<f32>, u5, space1',
    },
    { table: 'cbuffers', name: 'C', a: '8 bytes', b: '16 bytes' },
    { table: 'cbuffers', name: 'C.b', a: '4 bytes at 4', b: '8 bytes at 8' },
    { table: 'flags', name: 'Doubles', a: null, b: 'set' },
  ]);
});

test('two shaders that both fail in Clang have no IR to be the same', async () => {
  const failing = (name: string) => compile(source.replace('a + b', name), ['-T', 'cs_6_0']);
  const [one, other] = [await failing('c'), await failing('d')];
  expect(compareRuns(one, other)).toMatchObject({ parting: 0, madeIR: { a: false, b: false } });
  expect(compareRuns(one, await compile(source)).madeIR).toEqual({ a: false, b: true });
});
