// Older cbuffers read the same bytes after the upgrade.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { execute, firstStep } from '../../sdk/execute/index.ts';
import { anyProgram, spell } from './older-cbuffers.ts';
import { compile, engine } from './support.ts';

/** The offset of each scalar that LLVM's own passes load from the cbuffer's rows. */
async function offsetsRead(text: string): Promise<number[]> {
  const passes = '--passes=dxil-cbuffer-access,dxil-resource-access,instsimplify';
  const files = [{ name: 'cbuffer.ll', content: text }];
  const { trace } = await engine.compile({ files, args: ['--stock', passes] }, { quiet: true });
  expect(trace).toMatchObject({ status: 'ok', failure: null, diagnostics: [] });
  const rows = new Map<string, { row: number; lanes: number }>();
  const offsets: number[] = [];
  for (const line of trace.output.split('\n')) {
    const load = /(%\S+) = call .*cbufferrow\.(\d).*, i32 (\d+)\)$/.exec(line);
    if (load) rows.set(load[1]!, { lanes: Number(load[2]), row: Number(load[3]) });
    const [, name = '', lane] = /extractvalue \{.*\} (%\S+), (\d)$/.exec(line) ?? [];
    const source = rows.get(name);
    if (source) offsets.push(16 * source.row + (16 / source.lanes) * Number(lane));
  }
  return offsets;
}

test('random cbuffers read the same bytes in the old and the new spelling', async () => {
  const property = fc.asyncProperty(anyProgram, async (program) => {
    const old = spell(program, true);
    expect(await offsetsRead(old.text)).toEqual(old.offsets);
    expect(await offsetsRead(spell(program, false).text)).toEqual(old.offsets);
  });
  await fc.assert(property, { seed: 21, numRuns: 40 });
});

test('the interpreter gives the same results for the old and the new spelling', async () => {
  // Every 16 bits differ, and no floating-point value made of them is a NaN.
  const words = Array.from({ length: 6000 }, (_, index) => 0x3000 + index);
  const inputs = `
Buffers:
  - { Name: CB, Format: UInt16, Data: [${words.join(', ')}] }
  - { Name: Out, Format: UInt16, FillSize: 256 }
DescriptorSets:
  - Resources:
      - { Name: CB, Kind: ConstantBuffer, DirectXBinding: { Register: 0, Space: 0 } }
      - { Name: Out, Kind: RWByteAddressBuffer, DirectXBinding: { Register: 0, Space: 0 } }
`;
  const property = fc.asyncProperty(anyProgram, async (program) => {
    const results = [];
    for (const old of [true, false]) {
      const run = await compile(spell(program, old).text, ['--stock']);
      expect(run.trace).toMatchObject({ status: 'ok', failure: null });
      for (const step of [firstStep(run), run.trace.steps.length - 1]) {
        const { status, message, buffers } = await execute(run, step, { inputs });
        expect(status, message).toBe('ok');
        results.push(buffers.find(({ name }) => name === 'Out')?.values);
      }
    }
    expect(Number(results[0]?.[0])).toBe(words[spell(program, true).offsets[0]! / 2]);
    for (const result of results) expect(result).toEqual(results[0]);
  });
  await fc.assert(property, { seed: 22, numRuns: 8 });
});

describe('reads that Clang 21 and its optimizer also made', () => {
  const handle =
    'target("dx.CBuffer", target("dx.Layout", <{ [3 x float], [2 x <3 x i32>] }>, 76, 0, 48))';
  const shader = (body: string) => `target triple = "dxil-pc-shadermodel6.6-library"
@CB.cb = global ${handle} poison
@weights = external addrspace(2) global [3 x float]
@cells = external addrspace(2) global [2 x <3 x i32>]
define void @f(ptr %to, i1 %c) {
${body}
  ret void
}
!hlsl.cbs = !{!0}
!0 = !{ptr @CB.cb, ptr addrspace(2) @weights, ptr addrspace(2) @cells}`;
  const read = (type: string, pointer: string) =>
    `%v = load ${type}, ptr addrspace(2) ${pointer}\nstore ${type} %v, ptr %to`;
  const copy = (from: string, bytes: number) =>
    `call void @llvm.memcpy(ptr %to, ptr addrspace(2) ${from}, i32 ${bytes}, i1 false)`;
  const at = (name: string, bytes: number | string) =>
    `getelementptr (i8, ptr addrspace(2) ${name}, i32 ${bytes})`;

  test.each([
    ['a copy', copy('@weights', 12), [0, 16, 32]],
    ['a copy of padded vectors', copy('@cells', 32), [48, 52, 56, 64, 68, 72]],
    ['a whole array', read('[3 x float]', '@weights'), [0, 16, 32]],
    ['two elements as one integer', read('i64', at('@weights', 4)), [16, 32]],
    ['two elements as one vector', read('<2 x float>', '@weights'), [0, 16]],
    ['a component of an element', read('i32', at('@cells', 24)), [72]],
    [
      'a run-time count of bytes',
      `%n = freeze i32 8\n%p = getelementptr i8, ptr addrspace(2) @weights, i32 %n\n${read('float', '%p')}`,
      [32],
    ],
    [
      'an index with a negative constant',
      `%n = freeze i32 2\n%p = getelementptr float, ptr addrspace(2) ${at('@weights', -4)}, i32 %n\n${read('float', '%p')}`,
      [16],
    ],
  ])('%s', async (_, body, offsets) => {
    expect(await offsetsRead(shader(body))).toEqual(offsets);
  });

  test('a copy keeps the unpadded offsets of its destination', async () => {
    const run = await compile(shader(copy('@cells', 32)), ['--passes=verify']);
    expect(run.ir(0)).toContain('getelementptr inbounds i8, ptr %to, i32 16');
  });

  test('a choice between two elements', async () => {
    const select = `%p = select i1 %c, ptr addrspace(2) ${at('@weights', 4)}, ptr addrspace(2) ${at('@weights', 8)}`;
    const run = await compile(shader(`${select}\n${read('float', '%p')}`), ['--passes=verify']);
    expect(run.ir(0)).toMatch(/select i1 %c, .*@weights, i32 16\), .*@weights, i32 32\)/);
  });

  test('a pointer that escapes is refused by name and line', async () => {
    const { trace } = await compile(shader('store ptr addrspace(2) @weights, ptr %to'));
    expect(trace.diagnostics).toMatchObject([
      { severity: 'error', line: 6, message: expect.stringContaining("'weights'") as string },
    ]);
  });
});
