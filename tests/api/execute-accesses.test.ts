// One thread's accesses show each value in its declared type.

import { describe, expect, test } from 'vitest';
import { execute, firstStep, type ExecuteOptions } from '../../sdk/execute/index.ts';
import type { Run } from '../../sdk/node.ts';
import { compiled, lastStep, output, pipeline } from './execute-support.ts';
import { compile } from './support.ts';

async function listed(run: Run, name: string, options: ExecuteOptions, step = lastStep(run)) {
  const { accesses } = await execute(run, step, { ...options, thread: [0, 0, 0] });
  const found = accesses.filter(({ resource }) => resource.includes(name));
  return [
    ...new Set(
      found.map(({ offset, values, reach }) => `${offset}: ${values.join(' ')} (${reach})`),
    ),
  ];
}

const main = (body: string) => `RWStructuredBuffer<float> Out : register(u0);
  [numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) { ${body} }`;

const constants = (Data: unknown[], Format = 'Hex32') => ({
  inputs: pipeline({ Given: { at: 'b0', Kind: 'ConstantBuffer', Format, Data }, Out: output(1) }),
});

describe('a cbuffer of mixed types', async () => {
  const run = await compiled(`cbuffer Params { float Scale; int Bias; uint Mask; };
    ${main('Out[0] = Scale + Bias + Mask;')}`);
  const mixed = constants([0x3f000000, 0xfffffffd, 0xfffffffd]);

  test('has them in every load of a row, and the padding needs no data', async () => {
    expect(await listed(run, 'Given', mixed)).toEqual(['0: 0.5 -3 4294967293 padding (in bounds)']);
    const { accesses } = await execute(run, lastStep(run), { ...mixed, thread: [0, 0, 0] });
    expect(accesses[0]).toMatchObject({ cbuffer: 'Params', register: 'b0', size: 16 });
  });

  test("has them in Clang's first IR", async () => {
    expect(await listed(run, 'Given', mixed, firstStep(run))).toEqual([
      '0: 0.5 (in bounds)',
      '4: -3 (in bounds)',
      '8: 4294967293 (in bounds)',
    ]);
  });

  test('is out of bounds where a member has no data', async () => {
    expect(await listed(run, 'Given', constants([0x3f000000, 1]))).toEqual([
      '0: 0.5 1 (in bounds)',
      '8: 0 padding (out of bounds)',
    ]);
  });

  test('goes by the inputs in a container, which has no types', async () => {
    const opened = await compile(run.container!);
    expect(await listed(opened, 'Given', constants(['0.5', -3, 4], 'Int32'))).toContain(
      '0: 0.5 -3 4 padding (in bounds)',
    );
  });
});

test('arrays of structs, and scalars of 16 and 64 bits', async () => {
  const run = await compiled(
    `struct Item { double Wide; half Small; int16_t Short; };
    cbuffer Params { Item Items[2]; };
    ${main('Out[0] = Items[id + 1].Wide + Items[id + 1].Short;')}`,
    ['-enable-16bit-types'],
  );
  const rows = [0, 0, 0, 0, 0, 0x40040000, 0xfffd3800, 9];
  expect(await listed(run, 'Given', constants(rows))).toEqual([
    '16: 2.5 0.5 -3 padding (in bounds)',
  ]);
});

test('groupshared memory has no signs, so it shows both readings', async () => {
  const run = await compiled(`groupshared int Cache[2];
    ${main('Cache[id] = -3; GroupMemoryBarrierWithGroupSync(); Out[0] = Cache[0];')}`);
  expect(await listed(run, 'Cache', {})).toEqual(['0: -3 or 4294967293 (in bounds)']);
});
