// The plain form of the IR, milestones, and `--step`.

import { expect, test } from 'vitest';
import { followLine, hidesChange, milestonesOf, plainIR, type Run } from '../../sdk/node.ts';
import { runCli, temporaryFolder } from './cli-support.ts';
import { examples, runExample } from './examples.ts';
import { compile } from './support.ts';

const source = `Texture2D<float4> Photo;
SamplerState Smooth;
cbuffer Look { float4 Tint; };
float4 shade(float4 color) { return color * Tint; }
float4 main(float2 uv : TEXCOORD) : SV_Target {
  return shade(Photo.Sample(Smooth, uv));
}`;
const run = await compile(source, ['-T', 'ps_6_6', '--repair'], 'a.hlsl');

async function plainAt(of: Run, id: string): Promise<string> {
  const { text, fallback } = await plainIR(of, of.indexOf(id)!);
  expect(fallback).toBeUndefined();
  return text;
}

/** Every line of the plain form of IR that is given as it is. */
async function plainOf(ir: string): Promise<string[]> {
  const { text } = await plainIR(await compile(ir, ['--passes=verify']), -1);
  return text.split('\n').map((line) => line.trim());
}

test('dx.op calls have the names of resources, members and semantics', async () => {
  const text = await plainAt(run, 'last');
  expect(text).toMatch(/%Photo.bare = handle Texture2D<float4> t0/);
  expect(text).toMatch(/= sample %Photo, %Smooth, \(%TEXCOORD.x, %TEXCOORD.y\)\n/);
  expect(text).toMatch(/= cbufferLoadLegacy %Look, row 0 +; Tint\n/);
  expect(text).toMatch(/storeOutput SV_Target.w, %\w+\n/);
  expect(text).toContain('resource Look = cbuffer b0, id 0, 16 bytes');
  expect(text).not.toMatch(/undef|dx\.op\.|\.f32|#\d|!\d|declare|target/);
});

test('intrinsics have them too, and functions are demangled', async () => {
  expect(await plainAt(run, 'milestone:first')).toContain('define float4 @shade(float4 %color) {');
  const text = await plainAt(run, 'milestone:accesses');
  expect(text).toMatch(/%Photo = handle Texture2D<float4> t\? +; no register yet/);
  expect(text).toMatch(/= llvm.sample %Photo\S*, %Smooth\S*, %\S+\n/);
});

test('a deleted instruction renames nothing after it', async () => {
  const body = (...lines: string[]) => `define float @f(float %0) {\n${lines.join('\n')}\n}`;
  const before = await plainOf(
    body('%2 = fneg float %0', '%3 = fmul float %0, 2.0', '%4 = fadd float %3, %0', 'ret float %4'),
  );
  const after = await plainOf(
    body('%2 = fmul float %0, 2.0', '%3 = fadd float %2, %0', 'ret float %3'),
  );
  expect(before.filter((line) => !line.includes('fneg'))).toEqual(after);
});

test('values that look alike have names of their own', async () => {
  const adds = Array.from({ length: 300 }, (_, at) => `%${at + 2} = add i32 %0, 1`);
  const lines = await plainOf(`define void @f(i32 %0) {\n${adds.join('\n')}\nret void\n}`);
  expect(new Set(lines.filter((line) => line.includes(' = add'))).size).toBe(300);
});

test('what changes a value is never left out', async () => {
  const lines = await plainOf(`define void @f(i32 %a, float %b, ptr %p) {
  %less = icmp ult i32 %a, -1
  %more = fcmp ugt float %b, 0x3FB99999A0000000
  store volatile i16 7, ptr %p
  ret void
}`);
  expect(lines).toEqual(
    expect.arrayContaining([
      '%less = icmp %a < -1, unsigned',
      '%more = fcmp %b > 0.1, or nan',
      'store volatile int16 7 to %p',
    ]),
  );
});

test('a step that changes only what is left out is known to', async () => {
  const attributes = await compile('define i32 @f(i32 %a) {\n  ret i32 %a\n}', [
    '--passes=function-attrs',
  ]);
  expect(attributes.trace.steps[0]?.changed).toBe(true);
  expect(await hidesChange(attributes, [-1, 0])).toBe(true);
  const lowering = run.indexOf('dxil-op-lower')!;
  expect(await hidesChange(run, [lowering - 1, lowering])).toBe(false);
  expect(await hidesChange(run, [lowering, lowering])).toBe(false);
});

test('text that does not parse is given as it is, with the reason', async () => {
  const log = await compile('*** IR Dump After Mine (mine) ***\ndefine void @f() {\n  frob\n}\n');
  expect(await plainIR(log, 0)).toMatchObject({
    text: log.ir(0),
    fallback: expect.stringContaining('line 2'),
  });
});

test('at each milestone of a third of the examples, lines stand for exact lines, and the median one is short', async () => {
  const widths: number[] = [];
  for (const { file } of examples.filter((_, index) => index % 3 === 0)) {
    const example = await runExample(file);
    for (const { last } of milestonesOf(example.trace.steps)) {
      const { text, exactLines, functions, fallback } = await plainIR(example, last);
      expect(fallback, file).toBeUndefined();
      const [lines, exact] = [text.split('\n'), example.ir(last).split('\n')];
      for (const { first, last: end } of functions) {
        expect(exact[exactLines[first - 1]! - 1], file).toMatch(/^define /);
        const body = lines.slice(first, end - 1);
        const names = body.flatMap((line) => /^ +(%\S+) = /.exec(line)?.[1] ?? []);
        expect(new Set(names).size, file).toBe(names.length);
        for (const [at, line] of body.entries()) {
          if (!line.startsWith('  ')) continue;
          expect(exact[exactLines[first + at]! - 1], line).toMatch(/^ {2}/);
          widths.push(line.length);
        }
      }
    }
  }
  expect(widths.sort((a, b) => a - b)[widths.length >> 1]).toBeLessThanOrEqual(60);
});

test('the milestones cover every step once, and each changes something', () => {
  const milestones = milestonesOf(run.trace.steps);
  expect(milestones.map(({ id }) => id.replace('milestone:', '')).join(' ')).toBe(
    'first locals inlining simplifying accesses scalars legalizing binding operations container',
  );
  expect(milestones.map(({ first }) => first)).toEqual([
    0,
    ...milestones.slice(0, -1).map(({ last }) => last + 1),
  ]);
  expect(milestones.at(-1)?.last).toBe(run.trace.steps.length - 1);
  for (const { first, last } of milestones) expect(run.ir(last)).not.toBe(run.ir(first - 1));
});

test("a source line's instructions are followed through the milestones", async () => {
  const stages = await followLine(run, { file: 'a.hlsl', line: 4 });
  const products = (name: string) =>
    stages
      .find(({ milestone }) => milestone.id === `milestone:${name}`)!
      .instructions.filter(({ plain, exact }) => plain?.includes('fmul') && exact.includes('fmul'));
  expect([products('first').length, products('scalars').length]).toEqual([1, 4]);
});

const folder = temporaryFolder({ 'a.hlsl': source });

test('--step prints a step, and --plain its plain form', async () => {
  const options = ['a.hlsl', '-T', 'ps_6_6', '--repair'];
  const id = 'dxil-op-lower';
  expect(runCli(folder, [...options, `--step=${id}`])).toMatchObject({
    status: 0,
    stdout: run.ir(run.indexOf(id)!),
  });
  expect(runCli(folder, [...options, '--step=last', '--plain']).stdout).toContain(
    await plainAt(run, 'last'),
  );
  expect(runCli(folder, [...options, '--step=nope'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('milestone:first'),
  });
});
