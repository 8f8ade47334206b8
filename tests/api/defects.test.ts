// The table of known defects, and --repair.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compareRuns, execute, type Run } from '../../sdk/node.ts';
import { defectCases, shaderOf, type DefectCase } from './defect-cases.ts';
import { lastStep, module } from './execute-support.ts';
import { compile, engine, root } from './support.ts';

const headers = Object.entries({
  'lib/light.h': '#include "inner/shade.h"',
  'lib/inner/shade.h': '#include "pick.h"',
  'lib/pick.h': 'static const int Pick = 111;',
  'vendor/pick.h': 'static const int Pick = 999;',
}).map(([name, content]) => ({ name, content }));

function run(content: string, args = '', quiet = false): Promise<Run> {
  const words = `${args.includes('-T') ? '' : '-T cs_6_0'} ${args}`.split(' ').filter(Boolean);
  return engine.compile(
    { files: [{ name: 'main.hlsl', content }, ...headers], args: words },
    { quiet },
  );
}

async function secondThread(result: Run): Promise<number[] | undefined> {
  const opened = await compile(result.container ?? '');
  const { buffers } = await execute(opened, lastStep(opened), {});
  return buffers
    .find(({ name }) => name === 'Out')
    ?.values.slice(4, 8)
    .map(Number);
}

const defectOf = ({ trace }: Run, id: string) => trace.defects.find((each) => each.id === id);

// Each other set of options has Clang read its headers again, so those cases come last, and are quiet.
const inOrder = defectCases.toSorted((a, b) => (a.args ?? '').localeCompare(b.args ?? ''));

test.for<DefectCase>(inOrder)('$id: $code.1', async (each) => {
  const { id, code, args = '', nearMiss, line = 4, right, shows } = each;
  const quiet = args !== '';
  const source = shaderOf(...code);
  const stock = await run(source, args, quiet);
  expect(stock.trace).toMatchObject({ status: 'ok', stock: null });
  const found = defectOf(stock, id);
  expect(found).toMatchObject({ repaired: false });
  if (!quiet) expect(found?.line ?? null).toBe(line);
  if (found?.effect === 'invalid') expect(stock.trace.validation.valid).toBe(false);
  if (found?.effect === 'wrong' && right) expect(await secondThread(stock)).not.toEqual(right);

  const repaired = await run(source, `${args} --repair`, true);
  const mended = defectOf(repaired, id);
  expect(mended).toMatchObject({ repaired: true });
  expect(repaired.trace.validation).toMatchObject({ valid: true, errors: [] });
  expect(repaired.trace.steps.find(({ pass }) => pass === mended?.repair)).toMatchObject({
    origin: 'dxstep',
    note: expect.stringContaining(found?.message ?? '') as string,
  });
  if (right) expect(await secondThread(repaired)).toEqual(right);
  if (shows) expect(repaired.trace.output).toMatch(shows);

  if (!nearMiss) return;
  const near = await run(source.replace(...nearMiss), args.replace(...nearMiss), quiet);
  expect(near.trace).toMatchObject({ status: 'ok', stock: null });
  expect(defectOf(near, id)).toBeUndefined();
});

test('IR without a validator version gets one', async () => {
  const text = module('store i32 %id, ptr %out');
  const stock = await compile(text);
  expect(defectOf(stock, 'validator-version')).toMatchObject({ repaired: false });
  const repaired = await compile(text, ['--repair']);
  expect(defectOf(repaired, 'validator-version')).toMatchObject({ repaired: true });
  expect(repaired.trace.validation.valid).toBe(true);
});

// Stock LLVM meets it only in IR, as it cannot finish this shader unoptimized.
test('an index into an array in a buffer is repaired', async () => {
  const head = 'struct Pair { int4 both[2]; }; StructuredBuffer<Pair> Pairs;';
  const result = await run(shaderOf(head, 'Out[i] = Pairs[0].both[i & 1];'), '-Od', true);
  expect(defectOf(result, 'buffer-array-index')).toMatchObject({ repaired: true });
  expect(await secondThread(result)).toEqual([5, 6, 7, 8]);
});

test('the table, the cases and the docs have the same rows', async () => {
  const rows = await engine.call('knownDefects', {});
  const docs = readFileSync(join(root, 'docs/defects.md'), 'utf8');
  const listed = [...docs.matchAll(/^\| `([\w-]+)` .*\| (wrong|invalid|differs) +\|$/gm)];
  expect(listed.map(([, id, effect]) => `${id} ${effect}`).sort()).toEqual(
    rows.map(({ id, effect }) => `${id} ${effect}`).sort(),
  );
  expect(
    new Set([...defectCases.map(({ id }) => id), 'validator-version', 'buffer-array-index']),
  ).toEqual(new Set(rows.map(({ id }) => id)));
  for (const { issue = '' } of rows) expect(docs).toContain(issue);
});

const constGlobal = shaderOf('const int Taps = 30;', 'Out[i] = Taps;');

test('a const global lands in $Globals, after a repair and in a run that needs extensions', async () => {
  expect((await run(constGlobal)).trace.cbuffers).toEqual([]);
  for (const { trace } of [
    await run(constGlobal, '--repair'),
    await run(constGlobal.replace('uint i', 'dword i')),
  ]) {
    expect(trace.cbuffers).toMatchObject([
      { name: '$Globals', members: [{ name: 'Taps', offset: 0 }] },
    ]);
    expect(trace.diagnostics).toMatchObject([{ severity: 'warning', line: 2 }]);
  }
});

test('a comparison shows what a repair changed', async () => {
  const { tables } = compareRuns(await run(constGlobal), await run(constGlobal, '--repair'));
  expect(tables).toContainEqual(expect.objectContaining({ name: '$Globals', a: null }));
});

test('a run that needs extensions is repaired unasked', async () => {
  const [head, body] = defectCases.find(({ id }) => id === 'flatten-arrays-index')?.code ?? [];
  const { trace } = await run(shaderOf(`${head} static dword Unknown;`, body));
  expect(trace.defects).toMatchObject([{ id: 'flatten-arrays-index', repaired: true, line: 4 }]);
});

test('a sound shader has no defects, and --repair leaves it to stock LLVM', async () => {
  const sound = shaderOf('', 'Out[i] = In[i] + 1;');
  const { trace } = await run(sound, '-T cs_6_7 -res-may-alias --repair', true);
  expect(trace).toMatchObject({ status: 'ok', stock: null, defects: [] });
});

test('a repair that fails leaves the stock result, and says so', async () => {
  const { trace } = await run(
    shaderOf('const int Size = 2;', 'int a[Size] = { 1, 2 }; Out[i] = a[i % Size];'),
    '--repair',
  );
  expect(trace).toMatchObject({ status: 'ok', stock: null, defects: [{ repaired: false }] });
  expect(trace.diagnostics.at(-1)?.message).toContain('the repair failed');
});

test('--repair does not go with --stock', async () => {
  await expect(run(constGlobal, '--stock --repair')).rejects.toThrow('do not go together');
});
