import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { decodeText, type Run } from '../../sdk/node.ts';
import { engine } from './support.ts';

type Tree = Record<string, string | Uint8Array>;

const disk = mkdtempSync(join(tmpdir(), 'dxstep-'));
afterAll(() => rmSync(disk, { recursive: true }));

const shader = (...includes: string[]) =>
  `${includes.map((name) => `#include ${name}\n`).join('')}RWBuffer<int> Sink;
[numthreads(1, 1, 1)] void Fill() { Sink[0] = Answer; }`;
const right = '#pragma once\nstatic const int Answer = 4242;';
const wrong = 'static const int Answer = 7171;';
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const messages = ({ trace }: Run) => trace.diagnostics.map(({ message }) => message);

function write(tree: Tree): string {
  const folder = mkdtempSync(join(disk, 'tree-'));
  for (const [name, content] of Object.entries(tree)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return `${folder}/`;
}

describe.each(['among the given files', 'on disk'])('%s', (where) => {
  const onDisk = where === 'on disk';
  /** Compiles the first file. `~` in an option stands for the tree's folder. */
  async function build(tree: Tree, ...options: string[]) {
    const base = onDisk ? write(tree) : 'game/';
    const all = Object.entries(tree).map(([name, content]) => ({ name: base + name, content }));
    const args = options.map((option) => option.replace('~', base));
    const run = await engine.compile({ files: onDisk ? all.slice(0, 1) : all, args, disk: onDisk });
    return { run, base, read: run.trace.files.map((name) => name.slice(base.length)) };
  }

  test('a header that is reached through a backslash finds its own neighbours', async () => {
    const { run, read } = await build({
      'top.hlsl': shader('"util\\math.h"'),
      'answer.h': wrong,
      'util/math.h': '#include "answer.h"',
      'util/answer.h': right,
    });
    expect(run.trace).toMatchObject({ stock: null, diagnostics: [] });
    expect(run.trace.output).toContain('i32 4242');
    expect(read).toEqual(['top.hlsl', 'util/math.h', 'util/answer.h']);
  });

  test('a message names a header by its plain path', async () => {
    const { run, base } = await build({
      'src/top.hlsl': shader('"..\\util\\.\\math.h"'),
      'util/math.h': `${right}\nint twice(int x) { return y; }`,
    });
    expect(run.trace.diagnostics).toMatchObject([{ file: `${base}util/math.h`, line: 3 }]);
  });

  const nested = {
    'top.hlsl': shader('"util/math.h"'),
    'answer.h': right,
    'util/math.h': '#include "answer.h"',
    'other/answer.h': wrong,
  };

  test('the repeat searches the folders of the including files', async () => {
    const { run } = await build(nested);
    expect(run.trace.stock?.diagnostics[0]?.message).toBe("'answer.h' file not found");
    expect(run.trace.output).toContain('i32 4242');
  });

  test('where DXC would take another header, stock has a defect and the repeat takes it', async () => {
    const { run, base } = await build(nested, '-I~other', '-WX');
    expect(run.trace.output).toContain('i32 7171');
    expect(run.trace.defects).toMatchObject([
      { id: 'include-order', file: `${base}util/math.h`, line: 1 },
    ]);
    expect(run.trace.defects[0]?.message).toContain(`DXC would include '${base}answer.h'`);

    const repeated = await build(nested, '-I~other', '-auto-binding-space', '0');
    expect(repeated.run.trace.output).toContain('i32 4242');
    expect(repeated.read).not.toContain('other/answer.h');
  });

  test('a name in the wrong case is found last, with a warning', async () => {
    const tree = {
      'top.hlsl': shader('"UTIL\\Answer.h"', '"util/answer.h"'),
      'util/answer.h': right,
    };
    const { run, read } = await build(tree);
    expect(run.trace.output).toContain('i32 4242');
    expect(messages(run)).toEqual([expect.stringContaining('differs in case')]);
    expect(read).toEqual(Object.keys(tree));
  });

  test.each([false, true])('UTF-16 opens (big-endian: %s)', async (big) => {
    const encode = (text: string) => (big ? utf16(text).swap16() : utf16(text));
    const { run } = await build({
      'top.hlsl': encode(`// Größe 🙂\r\n${shader('"answer.h"')}`),
      'answer.h': encode(right),
    });
    expect(run.trace.output).toContain('i32 4242');
  });
});

test('one file under two spellings is one file', async () => {
  const base = write({ 'util/answer.h': right });
  const name = `${'../'.repeat(process.cwd().split('/').length)}${base.slice(1)}top.hlsl`;
  const { trace } = await engine.compile({
    files: [{ name, content: shader('"util/answer.h"', '<answer.h>') }],
    args: ['-I', `${base}util`],
    disk: true,
  });
  expect(trace).toMatchObject({ status: 'ok', stock: null });
  expect(trace.files).toHaveLength(2);
});

test.each([false, true])('a given file wins under any spelling (disk: %s)', async (disk) => {
  const base = write({ 'top.hlsl': 'broken', 'answer.h': wrong });
  const files = [
    { name: `${base}./top.hlsl`, content: shader('"answer.h"') },
    { name: `${base}util/../answer.h`, content: right },
  ];
  const { trace } = await engine.compile({ files, disk });
  expect(trace.output).toContain('i32 4242');
  expect(trace.files).toEqual(files.map(({ name }) => name));
});

test('text is decoded by its mark alone', async () => {
  expect(await decodeText(engine, utf16('é🙂\r\n'))).toBe('é🙂\r\n');
  expect(await decodeText(engine, Buffer.from('é'))).toBe('é');
  expect(await decodeText(engine, Buffer.from('a', 'utf16le'))).toBe('a\0');
  await expect(decodeText(engine, utf16('\uD83Da'))).rejects.toThrow('not valid UTF-16');
});
