import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CommandError, type Step } from '../../sdk/node.ts';
import { coreExamples } from './examples.ts';
import { compile, engine, root } from './support.ts';

const shader = `RWBuffer<float> Out : register(u2);
cbuffer Settings { float Scale; uint Count; };

[numthreads(8, 1, 1)]
void Fill(uint id : SV_DispatchThreadID) {
  float sum = 0;
  for (uint i = 0; i < Count; ++i) sum += Scale * (float)i;
  Out[id] = sum + 41.0;
}
`;

// Stock LLVM cannot lower a choice between two resources.
const crasher = `RWStructuredBuffer<int> A, B;
RWStructuredBuffer<int> Out;
[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
  int value;
  if (id & 1) value = A[id]; else value = B[id + 1];
  Out[id] = value;
}
`;

const passesOf = (run) => run.trace.steps.map((step) => step.pass);

describe('a run', () => {
  test("goes through Clang, the optimizer and LLVM's back end", async () => {
    const streamed: Step[] = [];
    const run = await engine.compile(
      { files: [{ name: 'a.hlsl', content: shader }] },
      { onStep: (step) => streamed.push(step) },
    );
    const { trace } = run;
    expect(trace).toMatchObject({
      schema: 1,
      llvm: '23.1.1',
      status: 'ok',
      failure: null,
      stock: null,
    });
    expect(streamed).toEqual(trace.steps);
    expect([...new Set(trace.steps.map((step) => step.stage))]).toEqual([
      'frontend',
      'optimizer',
      'backend',
    ]);
    expect(trace.steps.filter((step) => step.stage === 'backend').map((step) => step.pass)).toEqual(
      (await engine.info()).backend,
    );
    expect(trace.options?.inferred).toEqual([
      { option: '-T cs_6_6', reason: '[numthreads] on Fill' },
      { option: '-E Fill', reason: '[numthreads] on Fill' },
    ]);
    expect(new Set(trace.steps.map((step) => step.id)).size).toBe(trace.steps.length);
    trace.steps.forEach((step, i) => expect(step.changed).toBe(run.ir(i) !== run.ir(i - 1)));
    expect(trace.output).toContain('@dx.op.bufferStore.f32');
    expect(new TextDecoder().decode(run.container?.subarray(0, 4))).toBe('DXBC');
  });

  test.each(coreExamples)(
    'of $file gives the same container unobserved',
    async ({ file, args }) => {
      const content = readFileSync(join(root, 'examples', file));
      const run = await engine.compile({ files: [{ name: file, content }], args });
      const plain = await engine.attempt(
        'compile',
        { file, args, unobserved: true, extended: run.extended },
        { files: { [file]: content } },
      );
      const name = run.trace.validation.hash === 'right' ? 'hashed.container' : 'container';
      expect(plain.files.get(name)).toEqual(run.container);
      // The examples that ask for stock LLVM are those that show a failure.
      if (args.includes('--stock')) expect(run.trace.status).toMatch(/^(error|crash)$/);
      else expect(run.container?.length).toBeGreaterThan(0);
      if (run.trace.status === 'crash') expect(plain.status).toBe('crash');
    },
  );

  test('rejects with what onStep throws, and the next run works', async () => {
    const thrown = new Error('from the caller');
    const onStep = () => {
      throw thrown;
    };
    const failing = engine.compile({ files: [{ name: 'a.hlsl', content: shader }] }, { onStep });
    const next = compile(shader);
    await expect(failing).rejects.toBe(thrown);
    expect((await next).trace).toEqual((await compile(shader)).trace);
  });

  test('gives the same Trace after other runs', async () => {
    const first = await compile(shader);
    await compile('float broken(');
    await compile(crasher, ['--stock']);
    await compile(shader, ['-mllvm', '-unroll-count=2', '-Od']);
    expect((await compile(shader)).trace).toEqual(first.trace);
  });

  test('reads a file however it was saved', async () => {
    const clean = await compile(shader);
    const saved = `\uFEFF${shader.replace(';', '; // größe, 大小').trimEnd().replaceAll('\n', '\r\n')}`;
    expect((await compile(saved)).container).toEqual(clean.container);
    const wide = await compile(Buffer.from(`\uFEFF${shader}`, 'utf16le'));
    expect(wide.container).toEqual(clean.container);
  });

  test('includes the other files of the request, and names them in diagnostics', async () => {
    const { trace } = await engine.compile({
      files: [
        { name: 'src/a.hlsl', content: '#include "..\\\\lib\\\\b.h"\n#include <c.h>\n' },
        { name: 'lib/b.h', content: '#pragma once\nstatic int b;\n' },
        { name: 'inc/c.h', content: '#include "../lib/b.h"\nstatic int c = b + d;\n' },
      ],
      args: ['-I', 'inc'],
    });
    expect(trace.stock).toBeNull();
    expect(trace.diagnostics).toMatchObject([
      {
        severity: 'error',
        message: "use of undeclared identifier 'd'",
        file: 'inc/c.h',
        line: 2,
        column: 20,
      },
    ]);
  });

  test('keeps the steps before a crash, and names the pass', async () => {
    const run = await compile(crasher, ['--stock']);
    expect(run.trace.status).toBe('crash');
    expect(run.trace.failure?.pass).toBe('dxil-resource-access');
    expect(run.trace.failure?.message).toMatch(/DXILResourceAccess\.cpp:\d+/);
    expect(run.trace.steps.at(-1)).toMatchObject({ pass: 'dxil-resource-access', failed: true });
    expect(run.trace.output).toContain('define void @main()');
    expect((await compile(shader)).trace.status).toBe('ok');
  });

  test('stops after the pass that reports an error', async () => {
    const overlap = `RWBuffer<int> A : register(u0), B : register(u0);
      [numthreads(1, 1, 1)] void main() { A[0] = B[1]; }`;
    const run = await compile(overlap, ['--stock']);
    expect(run.trace.status).toBe('error');
    expect(passesOf(run).at(-1)).toBe('dxil-post-optimization-validation');
    expect(run.container).toBeUndefined();
  });

  const entry = (
    name,
  ) => `define void @${name}() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
    ret void
  }\n`;

  test.each([
    [
      'pixel',
      entry('a'),
      "Shader stage 'cs' for entry 'a' different from specified target profile 'pixel'",
    ],
    ['compute', entry('a') + entry('b'), 'Non-library shader: One and only one entry expected'],
  ])('gives the message of a refused %s module', async (stage, functions, message) => {
    const { trace } = await compile(
      `target triple = "dxil-pc-shadermodel6.6-${stage}"\n${functions}`,
    );
    expect(trace.status).toBe('error');
    expect(trace.diagnostics).toMatchObject([
      { pass: 'dxil-translate-metadata', message: expect.stringContaining(message), notes: [] },
    ]);
  });

  test('writes the listing beside the same container', async () => {
    const both = await compile(shader, ['-Fc', 'a.ll', '-Fo', 'a.dxil']);
    expect(both.listing).toMatch(/^; Out +UAV +f32 +buf +U0 +u2 +1$/m);
    expect(both.container).toEqual((await compile(shader)).container);
  });

  test('can be dropped, and the next one works', async () => {
    const stale = new AbortController();
    const dropped = engine.compile(
      { files: [{ name: 'a', content: shader }] },
      { signal: stale.signal },
    );
    stale.abort();
    await expect(dropped).rejects.toThrow(/abort/i);
    expect((await compile(shader)).trace.status).toBe('ok');
  });

  test.each([['-Tcs_1_0'], ['--passes=nope'], ['--skip=nope'], ['-nope']])(
    'refuses %s',
    async (arg) => {
      await expect(compile(shader, [arg])).rejects.toThrow(CommandError);
    },
  );
});

describe('the pipeline', () => {
  test('is replaced by --passes, in any mix of kinds', async () => {
    const run = await compile(shader, [
      '--passes=always-inline,globaldce,dxil-cbuffer-access,sroa',
    ]);
    expect([...new Set(passesOf(run))]).toEqual([
      'clang-codegen',
      'always-inline',
      'globaldce',
      'dxil-cbuffer-access',
      'sroa',
    ]);
  });

  test('written out is the default one', async () => {
    const { backend } = await engine.info();
    const written = await compile(shader, [`--passes=default<O3>,backend(${backend.join(',')})`]);
    expect(written.container).toEqual((await compile(shader)).container);
  });

  test('loses the passes of --skip', async () => {
    const run = await compile(shader, ['--skip=gvn,dxil-prepare']);
    expect(passesOf(run)).not.toContain('gvn');
    expect(passesOf(run)).not.toContain('dxil-prepare');
    expect(passesOf(run)).toContain('dxil-op-lower');
  });

  test('keeps what a pass prints', async () => {
    const { trace } = await compile('define void @f() { ret void }', [
      '--passes=print-dx-shader-flags',
    ]);
    expect(trace.steps.at(-1)?.printed).toContain('Combined Shader Flags for Module');
  });
});

describe('edit and continue', async () => {
  const original = await compile(shader, ['--stock']);
  const resume = (id: string, edit: (text: string) => string) =>
    engine.compile({
      files: [
        { name: 'input', content: shader },
        { name: 'edit.ll', content: edit(original.ir(original.indexOf(id)!)) },
      ],
      args: ['--stock', '--continue=edit.ll', `--after=${id}`],
    });
  const places = [
    'clang-codegen',
    'instcombine@Fill',
    'dxil-cbuffer-access',
    'dxil-resource-implicit-binding',
    'dxil-translate-metadata',
    'dxil-op-lower',
    'dxil-prepare',
  ];
  const code = (run) =>
    /^define .*?^}/ms.exec(run.trace.output)?.[0].replace(/%[\w.]+|^[\w.]+:.*/gm, '%');

  test.each(places)('unedited after %s ends in the same container', async (id) => {
    expect((await resume(id, (text) => text)).container).toEqual(original.container);
  });

  test.each(places)('an edit after %s reaches the DXIL', async (id) => {
    const run = await resume(id, (text) => text.replaceAll('4.100000e+01', '4.200000e+01'));
    expect(run.trace.status).toBe('ok');
    expect(passesOf(run)[original.indexOf(id)! + 1]).toBe('dxstep-edit');
    expect(code(run)).toBe(code(original)?.replaceAll('4.100000e+01', '4.200000e+01'));
    expect(run.trace.bindings.map(({ name }) => name)).toEqual(
      original.trace.bindings.map(({ name }) => name),
    );
  });

  test('points at a mistake in the edit', async () => {
    const { trace } = await resume('dxil-op-lower', (text) => `\nnonsense\n${text}`);
    expect(trace.diagnostics).toMatchObject([{ severity: 'error', file: 'edit.ll', line: 2 }]);
  });
});
