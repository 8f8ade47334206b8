// 64-bit vectors in a ByteAddressBuffer, whose second half LLVM misplaces before shader model 6.3.

import { expect, test } from 'vitest';
import { execute } from '../../sdk/node.ts';
import { compiled, lastStep, pipeline } from './execute-support.ts';

const words = Array.from({ length: 8 }, (_, index) => index + 1);
const inputs = pipeline({
  In: { at: 't0', Kind: 'ByteAddressBuffer', Format: 'UInt32', Data: words },
  Out: { at: 'u0', Kind: 'RWByteAddressBuffer', Format: 'UInt32', FillSize: 32 },
});

const copy = (type: string, more = '') => `ByteAddressBuffer In : register(t0);
  RWByteAddressBuffer Out : register(u0);
  [numthreads(1, 1, 1)] void main() { ${more}
    Out.Store(0, In.Load<${type}>(0)); }`;

test.each([
  ['uint64_t4', 'cs_6_0', words],
  ['double3', 'cs_6_2', [...words.slice(0, 6), 0, 0]],
])('%s in %s is copied whole in a run with extensions', async (type, profile, expected) => {
  const run = await compiled(copy(type, 'TextureCubeArray unused;'), ['-T', profile]);
  expect(run.extended).toBe(true);
  const { buffers } = await execute(run, lastStep(run), { inputs });
  expect(buffers.find(({ name }) => name === 'Out')?.values.map(Number)).toEqual(expected);
});

test.each([
  ['uint64_t4', 'cs_6_2', true],
  ['uint64_t2', 'cs_6_2', false],
  ['uint64_t4', 'cs_6_3', false],
])('of %s in %s, that a stock run has the defect is %s', async (type, profile, warns) => {
  const { trace } = await compiled(copy(type), ['-T', profile]);
  const found = trace.defects.filter(({ id }) => id === 'wide-raw-access');
  expect(found.slice(0, 1).map(({ line }) => line)).toEqual(warns ? [4] : []);
});
