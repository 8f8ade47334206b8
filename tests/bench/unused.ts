// What 400 unused functions add to a shader, on a warm engine. It fails past five times the time, or ten more steps.
//
//   npm run bench unused

import { createEngine, explainRun } from '../../sdk/node.ts';
import { percentile, round } from './support/chromium.ts';
import { unusedFunctions } from '../api/shaders.ts';

const engine = await createEngine();
const counts = [0, 400];
const [warmUps, repeats] = [2, 7];

/** Each needs extensions. The smaller the shader, the more the functions weigh. */
const shaders = {
  'one line': (edit: number) => `RWTexture2D<float4> Out;
[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID) { Out[id] = Table[id.x] * ${edit}; }`,
  '13 lines': (edit: number) => `Texture2D<float4> Albedo;
SamplerState Smooth;
cbuffer View { float3 Eye; uint Lights; }
float3 shade(float3 light, float3 place, float3 normal) {
  float3 toLight = normalize(light - place);
  float3 halfway = normalize(toLight + normalize(Eye - place));
  return saturate(dot(normal, toLight)) + pow(saturate(dot(normal, halfway)), ${edit}.0);
}
float4 main(float3 place : PLACE, float3 normal : NORMAL, float2 uv : UV) : SV_Target {
  float3 lit = 0;
  for (uint i = 0; i < Lights; ++i) lit += shade(Table[i].xyz, place, normal) * Table[i].w;
  return Albedo.Sample(Smooth, uv) * float4(lit, 1);
}`,
};

/** The second time includes what `--json` adds. */
async function measure(source: string): Promise<{ api: number; json: number; steps: number }> {
  const start = performance.now();
  const run = await engine.compile({ files: [{ name: 'a.hlsl', content: source }] });
  const api = performance.now() - start;
  if (run.trace.status !== 'ok' || !run.extended) throw new Error('the run is not an extended one');
  JSON.stringify({ ...run.trace, ...(await explainRun(run)) }, null, 2);
  return { api, json: performance.now() - start, steps: run.trace.steps.length };
}

const rows: Record<string, object> = {};
for (const [name, shader] of Object.entries(shaders)) {
  const samples = counts.map((): Awaited<ReturnType<typeof measure>>[] => []);
  // The two take turns, so that a busy machine slows them alike.
  for (let edit = 1; edit <= warmUps + repeats; edit++) {
    for (const [index, count] of counts.entries()) {
      const sample = await measure(unusedFunctions(count) + shader(edit + 1));
      if (edit > warmUps) samples[index].push(sample);
    }
  }
  const [api, json, steps] = (['api', 'json', 'steps'] as const).map((field) =>
    samples.map((each) =>
      percentile(
        each.map((sample) => sample[field]),
        0.5,
      ),
    ),
  );
  const ratios = [api, json].map(([bare, padded]) => round(padded / bare, 1));
  rows[name] = {
    'API, ms': api.map((time) => round(time)).join(' to '),
    'API ratio': ratios[0],
    'JSON, ms': json.map((time) => round(time)).join(' to '),
    'JSON ratio': ratios[1],
    steps: steps.join(' to '),
  };
  if (Math.max(...ratios) > 5 || steps[1] > steps[0] + 10) process.exitCode = 1;
}
console.table(rows);
engine.close();
