// Times the interpreter on 65,536 threads, from Clang's first IR and from the final DXIL.
//
//   npm run bench execute

import { execute } from '../../sdk/execute/index.ts';
import { compiled, lastStep, output, pipeline } from '../api/execute-support.ts';
import { engine } from '../api/support.ts';

const threads = 65_536;
const repeats = 5;

const bodies = {
  'scale and add': 'Out[id] = In[id] * Scale + Out[id];',
  'groupshared sum': `
    Tile[lane] = In[id];
    for (uint span = 32; span > 0; span /= 2) {
      GroupMemoryBarrierWithGroupSync();
      if (lane < span) Tile[lane] += Tile[lane + span];
    }
    if (lane == 0) Out[id] = Tile[0] * Scale;`,
};

const inputs = pipeline(
  {
    Params: { at: 'b0', Kind: 'ConstantBuffer', Format: 'Float32', Data: [2] },
    In: { ...output(threads, 'Float32'), at: 't0', Kind: 'StructuredBuffer', FillValue: 1.5 },
    Out: output(threads, 'Float32'),
  },
  { DispatchParameters: { DispatchGroupCount: [threads / 64, 1, 1] } },
);

for (const [name, body] of Object.entries(bodies)) {
  const run = await compiled(`
    cbuffer Params : register(b0) { float Scale; };
    StructuredBuffer<float> In : register(t0);
    RWStructuredBuffer<float> Out : register(u0);
    groupshared float Tile[64];
    [numthreads(64, 1, 1)]
    void main(uint id : SV_DispatchThreadID, uint lane : SV_GroupIndex) { ${body} }`);
  for (const [where, step] of Object.entries({ 'first IR': 0, 'final DXIL': lastStep(run) })) {
    const times = [];
    let instructions = 0;
    while (times.length < repeats) {
      const started = performance.now();
      const execution = await execute(run, step, { inputs });
      times.push(performance.now() - started);
      if (execution.status !== 'ok') throw new Error(execution.message);
      ({ instructions } = execution);
    }
    const median = times.sort((a, b) => a - b)[repeats >> 1]!;
    console.log(`${name}, ${where}: ${Math.round(median)} ms, ${instructions} instructions`);
  }
}
engine.close();
