// The steps that dxstep adds for resources leave a shader's results as they were.

import { expect, test } from 'vitest';
import { execute } from '../../sdk/execute/index.ts';
import { compile } from './support.ts';

/** Each body runs on four threads, and writes all four elements of `Out`. */
const shaders = [
  {
    name: 'atomics',
    args: [],
    globals: 'RWByteAddressBuffer Raw; groupshared int2 Range[2];',
    body: `if (i == 0) { Raw.Store(4, 100); Range[1].y = 0; }
      AllMemoryBarrierWithGroupSync();
      Raw.InterlockedAdd(4, i);
      InterlockedMin(Range[1].y, -(int)i);
      AllMemoryBarrierWithGroupSync();
      Out[i] = Raw.Load(4) - Range[1].y;`,
    steps: ['dxstep-resource-access', 'dxstep-atomic-addresses', 'dxstep-op-lower'],
    values: [109, 109, 109, 109],
  },
  {
    name: 'writable textures and waves',
    args: [],
    globals: 'RWTexture2D<uint2> Image;',
    body: `Image[uint2(i, 0)] = uint2(i, 1);
      Image[uint2(i, 0)].y = WaveReadLaneFirst(i + 10) + QuadReadLaneAt(i, 3);
      DeviceMemoryBarrierWithGroupSync();
      Out[i] = Image[uint2(3 - i, 0)].x + Image[uint2(i, 0)].y;`,
    steps: [
      'dxstep-operations',
      'dxstep-resource-access',
      'dxstep-wrap-handles',
      'dxstep-op-lower',
    ],
    values: [16, 15, 14, 13],
  },
  {
    name: 'a choice of resources at -Od',
    args: ['-Od'],
    globals:
      'RWStructuredBuffer<uint> Even, Odd; void put(RWStructuredBuffer<uint> to, uint i) { to[i] = 7; }',
    body: `Even[i] = 0; Odd[i] = 0;
      RWStructuredBuffer<uint> chosen = Even;
      if (i & 1) chosen = Odd;
      put(chosen, i);
      Out[i] = Even[i] + 10 * Odd[i];`,
    steps: ['dxstep-promote-handles', 'dxstep-split-resource-choices'],
    values: [7, 70, 7, 70],
  },
];

test.each(shaders)('$name', async ({ args, globals, body, steps, values }) => {
  const run = await compile(
    `RWStructuredBuffer<uint> Out; ${globals}
     [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) { ${body} }`,
    ['-T', 'cs_6_6', ...args],
    'input.hlsl',
  );
  expect(run.trace.status).toBe('ok');

  const ours = [...run.trace.steps.entries()].filter(
    ([, step]) => step.changed && steps.includes(step.pass),
  );
  expect(new Set(ours.map(([, step]) => step.pass))).toEqual(new Set(steps));
  for (const index of new Set(ours.flatMap(([after]) => [after - 1, after]))) {
    const { buffers, message } = await execute(run, index);
    const out = buffers.find((buffer) => buffer.name === 'Out');
    const words = out && [...new Uint32Array(out.bytes.slice(0, 16).buffer)];
    expect(words, `after ${run.trace.steps[index]?.pass}: ${message}`).toEqual(values);
  }
});
