// Finding the step that changed a shader's answer.

import { describe, expect, test } from 'vitest';
import { describeDoubt, execute, findMiscompile, inputsOf } from '../../sdk/execute/index.ts';
import type { Run } from '../../sdk/node.ts';
import { compiled, input, module, output, pipeline } from './execute-support.ts';
import { compile, engine } from './support.ts';

/** The run in which the pass `after` also makes this edit. */
function edited(run: Run, after: string, from: string | RegExp, to: string) {
  const text = run.ir(run.indexOf(after)!);
  const content = text.replace(from, to);
  expect(content).not.toBe(text);
  return engine.compile({
    files: [...run.request.files, { name: 'edit.ll', content }],
    args: [...(run.request.args ?? []), '--continue=edit.ll', `--after=${after}`],
  });
}

describe('a wrong edit, and the rest of the pipeline', async () => {
  const run = await compiled(`
    cbuffer Params : register(b0) { float4 Near; float4 Far; };
    StructuredBuffer<float> In : register(t0);
    RWStructuredBuffer<float> Out : register(u0);
    [numthreads(2, 1, 1)] void main(uint id : SV_DispatchThreadID) { Out[id] = In[id] * Far.y; }`);
  const Params = {
    at: 'b0',
    Kind: 'ConstantBuffer',
    Format: 'Float32',
    Data: [1, 2, 3, 4, 5, 6, 7, 8],
  };
  const inputs = pipeline({ Params, In: input([0, 10], 'Float32'), Out: output(2, 'Float32') });

  test.each([
    [
      'dxil-cbuffer-access',
      /(getpointer.*CBuffer.*i32) 16\)/,
      '$1 0)',
      { element: 1, before: '60', after: '20' },
    ],
    ['dxil-resource-access', 'fmul', 'fdiv', { element: 0, before: '0', after: 'inf' }],
  ])('after %s', async (pass, from, to, values) => {
    const wrong = await edited(run, pass, from, to);
    expect((await findMiscompile(wrong, { inputs })).culprit).toEqual({
      step: wrong.indexOf('dxstep-edit'),
      pass: 'dxstep-edit',
      cause: 'wrong',
      buffer: 'Out',
      ...values,
    });
  });

  test('made-up inputs notice a store that is gone with its resource', async () => {
    const wrong = await edited(run, 'dxil-cbuffer-access', /store float.*/, '');
    expect((await findMiscompile(wrong)).culprit).toMatchObject({
      pass: 'dxstep-edit',
      buffer: 'Out',
      after: '0',
    });
  });
});

describe('an edit that does not parse', async () => {
  const run = await compiled(`
    RWStructuredBuffer<int> Out, Spare[2];
    [numthreads(1, 1, 1)] void main() { Out[0] = 7; Spare[1][0] = 8; }`);
  const broken = await edited(run, 'dxil-cbuffer-access', 'ret void', 'ret vod');

  test('does not clear the run', async () => {
    expect(describeDoubt(await findMiscompile(run))).toBeUndefined();
    const search = await findMiscompile(broken);
    expect(search.culprit).toBeNull();
    expect(describeDoubt(search)).toMatch(
      /could not be finished, because dxstep-edit failed: expected/,
    );
  });

  test('leaves registers open, and its inputs still fit once it is mended', async () => {
    const inputs = await inputsOf(broken);
    expect(inputs).not.toContain('Register');
    const written = async (each: Run) =>
      (await execute(each, each.trace.steps.length - 1, { inputs })).buffers
        .map(({ name, register, values }) => `${name} ${register} ${values[0]}`)
        .sort();
    expect(await written(broken)).toEqual(['Out u? 7', 'Spare[0] u? 11', 'Spare[1] u? 8']);
    expect(await written(run)).toEqual(['Out u0 7', 'Spare[0] u1 11', 'Spare[1] u2 8']);
  });

  test('one step alone clears nothing either', async () => {
    const search = await findMiscompile(await compile(run.container!));
    expect(describeDoubt(search)).toContain('nothing was compared');
  });
});

describe('a pass that rewrites', () => {
  const floats = pipeline({
    Out: { at: 'u0', Kind: 'RWByteAddressBuffer', Format: 'Float32', Data: [0.1, 1e-3, 0] },
  });

  /** A run of one pass, which turns the first body into the second. */
  async function pass(before: string, after: string, threads = 1) {
    const run = await engine.compile({
      files: [
        { name: 'before.ll', content: module(before, threads) },
        { name: 'after.ll', content: module(after, threads) },
      ],
      args: ['--passes=verify', '--continue=after.ll', '--after=verify'],
    });
    const { culprit, differences } = await findMiscompile(run, { inputs: floats });
    return culprit ?? differences[0];
  }

  const computes = (lines: string) =>
    `%x = load float, ptr %out\n${lines}\nstore float %r, ptr %out`;
  const cancelling = (flags: string) =>
    computes(`%big = fadd ${flags} float %x, 4096.0\n%r = fsub ${flags} float %big, 4096.0`);

  test('may reassociate under fast-math, however much that changes', async () => {
    expect(await pass(cancelling('reassoc'), '')).toMatchObject({
      cause: 'rounding',
      before: '0.100097656',
      after: '0.1',
    });
  });

  test('may not without it', async () => {
    expect(await pass(cancelling(''), '')).toMatchObject({ cause: 'wrong' });
  });

  test('may not change a constant a little, even under fast-math', async () => {
    const times = (factor: string) => computes(`%r = fmul fast float %x, ${factor}`);
    expect(await pass(times('3.0'), times('3.0009765625'))).toMatchObject({ cause: 'wrong' });
  });

  test('may choose any value for an undefined one, but not the other way round', async () => {
    const [unknown, known] = ['store float undef, ptr %out', 'store float 2.0, ptr %out'];
    expect(await pass(unknown, known)).toMatchObject({ cause: 'undefined' });
    expect(await pass(known, unknown)).toMatchObject({ cause: 'wrong', after: 'undefined' });
  });

  test('may reorder the accesses of a race', async () => {
    const places =
      '%next = xor i32 %id, 1\n%own = getelementptr i32, ptr %out, i32 %id\n%other = getelementptr i32, ptr %out, i32 %next';
    const [load, clear] = ['%seen = load i32, ptr %other', 'store i32 0, ptr %own'];
    const body = (...lines: string[]) => [places, ...lines, 'store i32 %seen, ptr %own'].join('\n');
    expect(await pass(body(load, clear), body(clear, load), 2)).toMatchObject({ cause: 'race' });
  });

  test('may not make a shader hang or trap', async () => {
    expect(await pass('', 'br label %loop\nloop:\nbr label %loop\nnever:')).toMatchObject({
      cause: 'failure',
      message: 'the shader does not end',
    });
    expect(await pass('', 'unreachable\nnever:')).toMatchObject({ cause: 'failure' });
  });
});

test('a module without a shader to run is refused', async () => {
  const run = await compile('export float twice(float x) { return 2 * x; }', ['-T', 'lib_6_3']);
  await expect(findMiscompile(run)).rejects.toThrow('there is no compute shader');
});
