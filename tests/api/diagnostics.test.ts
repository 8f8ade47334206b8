import { describe, expect, test } from 'vitest';
import { compile } from './support.ts';

const start = 'RWBuffer<float> Sink : register(u0);\n';
const entry = (body: string) => `[numthreads(1, 1, 1)] void main() { ${body} }`;

describe('entry points', () => {
  const pair = `float4 Place(float4 p : AT) : SV_Position { return p; }
float4 Paint() : SV_Target { return 1; }
float Helper() { return 1; }`;

  test.each([[['-E', 'Pain']], [['-E', 'Pain', '-T', 'ps_6_0']], [['-T', 'cs_6_0']]])(
    'an entry that names no function is an error that lists them: %j',
    async (args) => {
      const { trace } = await compile(pair, args);
      expect(trace.status).toBe('error');
      expect(trace.diagnostics[0]?.message).toMatch(
        /'(Pain|main)' is not defined.*'Place' \(vertex\), 'Paint' \(pixel\)$/,
      );
      expect(trace.options?.entryPoints).toEqual([
        { name: 'Place', stage: 'vertex', profile: 'vs_6_6', file: 'input', line: 1 },
        { name: 'Paint', stage: 'pixel', profile: 'ps_6_6', file: 'input', line: 2 },
      ]);
    },
  );

  test.each(['', '// Nothing yet.\n'])('an empty file is an error: %j', async (source) => {
    const { trace } = await compile(source);
    expect(trace).toMatchObject({ status: 'error', diagnostics: [{ message: /is empty/ }] });
  });

  test('a library is marked if it is only a guess', async () => {
    const source = 'float twice(float x) { return 2 * x; }';
    expect((await compile(source)).trace).toMatchObject({
      status: 'ok',
      options: { guessedLibrary: true, entryPoints: [] },
    });
    expect((await compile(source, ['-Tlib_6_6'])).trace.options?.guessedLibrary).toBe(false);
  });

  test.each([
    ['ps', '\nfloat4 Paint() : SV_Taget { return 1; }'],
    ['ps', '\nvoid Paint(out float z : SV_Dept) { z = 1; }'],
    [
      'vs',
      'struct Out {\n float4 p : SV_Postion; };\nOut Place() { Out o = {1, 1, 1, 1}; return o; }',
    ],
    ['cs', '\n[numthread(1, 1, 1)] void Fill() {}'],
  ])('a misspelled sign of a lone %s is an error at its line: %j', async (stage, source) => {
    const { trace } = await compile(source);
    expect(trace.options?.profile).toBe(`${stage}_6_6`);
    expect(trace.diagnostics.find(({ severity }) => severity === 'error')?.line).toBe(2);
  });
});

describe('places', () => {
  test('a candidate function', async () => {
    const { trace } = await compile(`${start}float pick(float a, float b);\n${entry('pick(1);')}`);
    expect(trace.diagnostics).toMatchObject([
      {
        line: 3,
        notes: [expect.stringMatching(/^input:2:7: candidate function/)],
        related: [{ note: 0, file: 'input', line: 2, column: 7 }],
      },
    ]);
  });

  test('the macros that an error was expanded from, the outermost first', async () => {
    const macros = '#define INNER(x) (x + lost)\n#define OUTER INNER(1)\n';
    const { trace } = await compile(`${start}${macros}${entry('Sink[0] = OUTER;')}`);
    expect(trace.diagnostics).toMatchObject([
      {
        line: 4,
        related: [
          { message: "expanded from macro 'OUTER'", line: 3 },
          { message: "expanded from macro 'INNER'", line: 2, column: 23 },
        ],
      },
    ]);
  });

  test("a typo in a root signature's macro", async () => {
    const macro = '#define LAYOUT "CBV(b0)," \\\n  "DescriptorTabel(UAV(u0))"\n';
    const { trace } = await compile(`${start}${macro}[RootSignature(LAYOUT)]\n${entry('')}`);
    expect(trace.diagnostics[0]).toMatchObject({ line: 3, column: 4, related: [{ line: 4 }] });
  });
});

describe('warnings', () => {
  test("those about Clang's headers and ours are dropped", async () => {
    const source = start + entry('Sink[0] = max(Sink[1], Sink[2]);');
    for (const args of [['-Weverything'], ['-Weverything', '-auto-binding-space', '0']]) {
      const { diagnostics } = (await compile(source, args)).trace;
      expect(diagnostics.filter((d) => d.file !== 'input' || /builtin/.test(d.message))).toEqual(
        [],
      );
    }
  });

  test('repeated ones are grouped', async () => {
    const cuts = 'float4 wide = Sink[0];\nfloat2 a = wide;\nfloat2 b = wide;\nfloat3 c = wide;';
    const { trace } = await compile(start + entry(cuts));
    expect(trace.diagnostics).toMatchObject([{ line: 3, repeats: [{ line: 4 }] }, { line: 5 }]);
  });
});
