// dxstep takes back what it wrote: any step's text as an edit, and finished DXIL as an input.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Run } from '../../sdk/node.ts';
import { coreExamples, examples, runExample } from './examples.ts';
import { compile, engine } from './support.ts';

// For a thorough check: DXSTEP_EVERY_STEP=1 npx vitest run own-output
const everyStep = process.env.DXSTEP_EVERY_STEP !== undefined;

function resume(run: Run, step: number, edit: (text: string) => string, more: string[] = []) {
  const { files, args = [] } = run.request;
  return engine.compile(
    {
      files: [...files, { name: 'edit.ll', content: edit(run.ir(step)) }],
      args: [...args, ...more, '--continue=edit.ll', `--after=${run.trace.steps[step]?.id}`],
    },
    { quiet: true },
  );
}

/** A seeded choice of the steps that finished, with one of each kind. */
function chooseSteps({ trace: { steps } }: Run): number[] {
  const finished = [...steps.keys()].filter((index) => !steps[index].failed);
  if (everyStep) return finished;
  const kindOf = (index) => `${steps[index].stage} ${steps[index].origin} ${!steps[index].loop}`;
  return [...new Set(finished.map(kindOf))].flatMap((kind) =>
    fc.sample(fc.constantFrom(...finished.filter((index) => kindOf(index) === kind)), {
      seed: steps.length,
      numRuns: 1,
    }),
  );
}

const outcome = ({ extended, trace: { status, failure } }: Run) => ({ extended, status, failure });

/** The DXIL operations that the result calls, in order. */
const operations = ({ trace }: Run) => trace.output.match(/(?<=call .*)@dx\.op\.[\w.]+\(i32 \d+/g);

describe.each(coreExamples)('Edit and continue in $file', { timeout: 3_600_000 }, ({ file }) => {
  test('gives the same result after a comment', async () => {
    const run = await runExample(file);
    for (const step of chooseSteps(run)) {
      const { id } = run.trace.steps[step];
      const again = await resume(run, step, (text) => `; größe\r\n${text}\n; the end`);
      expect(outcome(again), id).toEqual(outcome(run));
      expect(again.indexOf('dxstep-edit'), id).toBe(step + 1);
      expect(again.container?.length, id).toBe(run.container?.length);
      // A quiet run that fails has no text.
      if (run.container) expect(withoutBitcode(again), id).toBe(withoutBitcode(run));
    }
  });

  test('gives the same operations after an edit that replaces the module', async () => {
    const run = await runExample(file);
    for (const step of chooseSteps(run)) {
      const { id } = run.trace.steps[step];
      const again = await resume(run, step, (text) => `${text}\n%unused.type = type { i8 }\n`);
      expect(outcome(again), id).toEqual(outcome(run));
      expect(operations(again), id).toEqual(operations(run));
    }
  });
});

/** The order of the pointer types in LLVM's bitcode follows heap addresses. */
function withoutBitcode({ trace }: Run): string {
  return trace.output.replace(/^(@dx\.(?:dxil|ildb|hash) = .*?) c".*"/gm, '$1');
}

describe('an edit', async () => {
  const shader = `RWBuffer<float> Out;
    [numthreads(1, 1, 1)] void main(uint id : SV_GroupIndex) { Out[id] = Out[id + 1] + 41.0; }`;
  const run = await compile(shader);
  const change = (text: string) => text.replace('4.100000e+01', '4.200000e+01');
  const warnings = ({ trace }: Run) => trace.diagnostics.map(({ message }) => message);

  test.each(['instcombine@main#2', 'dxil-intrinsic-expansion', 'dxil-op-lower'])(
    'after %s is kept when that pass is turned off',
    async (id) => {
      const step = run.indexOf(id)!;
      const { pass } = run.trace.steps[step];
      const edited = await resume(run, step, change, [`--skip=${pass}`]);
      expect(outcome(edited)).toEqual(outcome(run));
      expect(edited.trace.output).toContain('4.200000e+01');
      expect(edited.trace.steps.findLastIndex((each) => each.pass === pass)).toBe(step);
      expect(warnings(edited)).toContain(`${pass} still runs up to the edit, which follows it`);
    },
  );

  test('that comes too late for the container says so', async () => {
    const edited = await resume(run, run.indexOf('dxil-embed')!, change);
    expect(warnings(edited)).toEqual([expect.stringContaining('after dxil-embed')]);
  });

  test('is verified, also where the step before it does not verify', async () => {
    const original = await runExample('texture-store.hlsl');
    const { trace } = await resume(
      original,
      original.indexOf('dxil-resource-access')!,
      (text) => `${text}\ndefine void @late() {\n  %a = add i32 %a, 1\n  ret void\n}\n`,
    );
    expect(trace.diagnostics).toMatchObject([
      { file: 'edit.ll', message: expect.stringContaining('reference their own value') },
    ]);
  });

  test('is not needed for the warning that a pass cannot be turned off', async () => {
    const skipped = await compile(shader, ['--skip=always-inline,gvn']);
    expect(warnings(skipped)).toEqual([
      'always-inline cannot be turned off, because the pipeline requires it',
    ]);
    const required = (pass) => run.trace.steps.find((step) => step.pass === pass)?.required;
    expect([required('always-inline'), required('gvn')]).toEqual([true, undefined]);
  });
});

describe.each(['cbuffer-rows.hlsl', 'texture-store.hlsl', 'texture-sample.hlsl'])(
  'the finished DXIL of %s',
  async (file) => {
    const { content, args } = examples.find((example) => example.file === file)!;
    const run = await compile(content, [...args, '-Fc', 'a.ll', '-Fo', 'a.dxil']);
    const bytes = Buffer.from(run.container!);
    const start = bytes.indexOf('BC\xC0\xDE', 0, 'latin1');
    const bitcode = bytes.subarray(start, start + bytes.readUInt32LE(start - 4));
    const facts = ({ trace }: Run) => [
      trace.status,
      trace.options?.language,
      trace.steps.map(({ id }) => id),
      trace.bindings,
      trace.flags.module,
    ];

    test.each([
      ['a listing', run.listing!],
      ['bitcode', bitcode],
      ["the last step's text", run.trace.output],
    ])('opens from %s as its container does', async (_, input) => {
      const [opened, container] = [await compile(input), await compile(bytes)];
      expect(facts(opened)).toEqual(facts(container));
      expect(operations(opened)).toEqual(operations(run));
    });
  },
);

describe('IR as the input', () => {
  test.each([[[]], [['--no-upgrade']]])(
    'may call no intrinsic that this LLVM lacks %j',
    async (args) => {
      const { trace } = await compile(
        `declare float @llvm.dx.future.f32(float)
      define float @f(float %x) {
        %y = call float @llvm.dx.future.f32(float %x)
        ret float %y
      }`,
        args,
      );
      expect(trace.status).toBe('error');
      expect(trace.diagnostics).toMatchObject([
        { line: 3, message: "'llvm.dx.future.f32' is not an intrinsic of this LLVM" },
      ]);
    },
  );

  test("is pointed to Edit and continue if it has the extensions' placeholders", async () => {
    const run = await runExample('texture-store.hlsl');
    const { trace } = await compile(run.ir(run.indexOf('dxil-resource-access')!));
    expect(trace.diagnostics).toMatchObject([{ message: expect.stringContaining('--continue') }]);
  });
});
