// Functions that no entry point reaches, with and without extensions.

import { describe, expect, test } from 'vitest';
import { Recording } from '../../sdk/core/recording.ts';
import { unusedFunctions } from './shaders.ts';
import { compile, engine } from './support.ts';

const header = unusedFunctions(24);
const pixel = 'float4 main(float4 color : COLOR) : SV_Target { return color * Table[1]; }';
const compute = `RWStructuredBuffer<float3> Out;
[numthreads(1, 1, 1)] void main() { Out[0] = unused0(Table[0].xyz, 1); }`;

describe('a run with extensions', () => {
  test('leaves them out, in a step of its own', async () => {
    const [bare, padded] = [
      await compile(unusedFunctions(0) + pixel),
      await compile(header + pixel),
    ];
    expect(padded.trace.steps.map(({ id }) => id)).toEqual(bare.trace.steps.map(({ id }) => id));
    expect(padded.trace.bindings).toMatchObject([{ name: 'Table' }]);
    expect(padded.trace.steps[padded.indexOf('dxstep-prune')!]).toMatchObject({
      origin: 'dxstep',
      note: expect.stringMatching(/^Left out: unused0, unused1, .* and 12 more\.$/),
    });
  });

  test('tells what the whole stock run does', async () => {
    const { status, failure } = (await compile(header + pixel, ['--stock'])).trace;
    expect(status).not.toBe('ok');
    expect((await compile(header + pixel)).trace.stock).toMatchObject({ status, failure });
  });

  test('still reports a mistake in one', async () => {
    const { trace } = await compile(`float idle() { return missing; }\n${header}${pixel}`);
    expect(trace.diagnostics).toMatchObject([{ severity: 'error', line: 1 }]);
  });

  test('keeps the static variables of a function to the module', async () => {
    const { trace } = await compile(`float pick(uint i) {
        static const float table[] = { 1, 2, 4, 8 };
        static uint calls = i;
        return table[calls++];
      }
      float main(uint i : I) : SV_Target { return pick(i) + pick(0); }`);
    expect(trace.output).toMatch(/^@.*table.* = internal /m);
    expect(trace.output).not.toContain('linkonce');
  });

  test('keeps a function that may not be inlined', async () => {
    const { trace } =
      await compile(`__attribute__((noinline)) float twice(float x) { return x * 2; }
      float main(float x : X) : SV_Target { return twice(x); }`);
    expect(trace.output).toMatch(/^define internal .*twice/m);
  });
});

describe('after so many functions that a trial leaves out their code', () => {
  const many = unusedFunctions(60);
  const entry = (body: string) => `RWStructuredBuffer<float> Out;
    [numthreads(1, 1, 1)] void main() { ${body} }`;

  async function firstIROfTrial(source: string) {
    const request = { file: 'a.hlsl', args: ['-T', 'cs_6_0', '-fcgl'], trial: true, quiet: true };
    const recording = new Recording();
    const options = { files: { 'a.hlsl': source }, onEvent: (event) => recording.receive(event) };
    recording.finish(await engine.attempt('compile', request, options));
    expect(recording.trial).toBeDefined();
    return recording.trace.output;
  }

  // The trial must not fail where the whole run succeeds, or the extensions would be used for nothing.
  test.for([
    [
      'a method',
      'float two() { return 2; } struct S { float get() { return two(); } };',
      'S s; Out[0] = s.get();',
    ],
    [
      'a template',
      'float two(float x) { return x; } template <class T> T get(T x) { return two(x); }',
      'Out[0] = get(2.0f);',
    ],
    ['an initializer', 'float two() { return 2; } static float Two = two();', 'Out[0] = Two;'],
    [
      'a default argument',
      'float two() { return 2; } float get(float x = two()) { return x; }',
      'Out[0] = get();',
    ],
    [
      'an out argument',
      'uint one() { return 1; } void set(out float x) { x = 2; }',
      'float a[2] = { 0, 0 }; set(a[one()]); Out[0] = a[1];',
    ],
    [
      'a static function',
      'float two() { return 2; } static float get() { return two(); }',
      'Out[0] = get();',
    ],
    ['an initializer list', 'float2 two() { return 2; }', 'float a[2] = { two() }; Out[0] = a[1];'],
  ])('keeps one that only %s calls', async ([, functions, body]) => {
    const ir = await firstIROfTrial(`${many}${functions}\n${entry(body)}`);
    expect(ir).toMatch(/^define .*@_Z3(one|two)/m);
    expect(ir).not.toContain('unused59');
  });

  test('keeps a few that write a variable, however many only read it', async () => {
    const readers = Array.from({ length: 9 }, (_, n) => `float read${n}() { return Scale[0].x; }`);
    const source = `${many}static float2 Scale[2];\n${readers.join('\n')}
      void write() { Scale[0].x = 3; }\n${entry('Out[0] = Scale[0].x;')}`;
    const ir = await firstIROfTrial(source);
    expect(ir).toMatch(/^define .*write/m);
    expect(ir).not.toContain('read8');
  });
});

describe('a stock run', async () => {
  const streamed = [];
  const files = [{ name: 'input', content: header + compute }];
  const run = await engine.compile({ files }, { onStep: (step) => streamed.push(step) });
  const { steps } = run.trace;

  test('has every step that --stock has', async () => {
    const stock = await compile(header + compute, ['--stock']);
    expect(run.trace.stock).toBeNull();
    expect(steps).toEqual(stock.trace.steps);
    expect(streamed).toEqual(steps);
    expect(run.trace.output).toBe(stock.trace.output);
  });

  test('marks the steps on them', () => {
    const marks = (name) =>
      steps
        .filter(({ unitName, unit }) => (unitName ?? unit) === name)
        .map(({ unused }) => unused ?? false);
    expect(new Set(marks('unused5'))).toEqual(new Set([true]));
    expect(new Set(marks('main'))).toContain(false);
    expect(steps.filter(({ unit, unused }) => unused && (!unit || unit === 'main'))).toEqual([]);
  });

  test('marks none in a module that has only helpers', async () => {
    const { trace } = await compile('define internal void @f() { ret void }', ['--passes=dce']);
    expect(trace.steps.map(({ id, unused }) => [id, unused])).toEqual([['dce@f', undefined]]);
  });
});

test.each([
  ['needs them', unusedFunctions(0) + pixel],
  ['does not', unusedFunctions(1) + compute],
  ['has a mistake', pixel],
])('expecting extensions changes nothing for a shader that %s', async (_, content) => {
  const request = { files: [{ name: 'a.hlsl', content }] };
  const expecting = await engine.compile(request, { expectExtensions: true });
  expect(expecting.trace).toEqual((await engine.compile(request)).trace);
});
