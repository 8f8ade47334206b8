// A run starts from a copy of the memory in which Clang has read its headers. Nothing may show that.

import { expect, test } from 'vitest';
import { coreExamples } from './examples.ts';
import { unusedFunctions } from './shaders.ts';
import { compile, engine } from './support.ts';

/** What the engine sends for a run. */
async function sent(file: string, content: string, args: string[], mode: object, more = {}) {
  const events: unknown[] = [];
  const { status, files, read } = await engine.attempt(
    'compile',
    { file, args, ...mode },
    { files: { [file]: content, ...more }, onEvent: (event) => events.push(event) },
  );
  return { status, files, events, read: read?.toSorted() };
}

// Without a copy, a run reads the headers itself, and the comparison below could not fail.
test.each([{}, { extended: true, located: true }])('there is a copy for %j', async (mode) => {
  const request = { file: 'a.hlsl', args: ['-T', 'cs_6_6', '-E', 'main'], ...mode };
  expect(await engine.call('prepare', request)).toBe(true);
});

test.each(coreExamples.filter(({ file }) => file.endsWith('.hlsl')))(
  '$file gives the same run without the copy',
  async ({ file, content, args }) => {
    for (const mode of [{}, { extended: true, located: true }]) {
      const warm = await sent(file, content, args, mode);
      expect(warm.events).toContainEqual(expect.objectContaining({ type: 'begin' }));
      expect(warm).toEqual(await sent(file, content, args, { ...mode, cold: true }));
    }
  },
);

const store = (value: string) =>
  `RWBuffer<int> Out; [numthreads(1, 1, 1)] void main() { Out[0] = ${value}; }`;

test("one run's macros and options do not reach the next", async () => {
  const args = ['-T', 'cs_6_6'];
  expect((await compile(`#define N 41\n${store('N')}`, args)).trace.output).toContain('i32 41');
  expect((await compile(store('N'), args)).trace.status).toBe('error');
  expect((await compile(store('N'), [...args, '-DN=42'])).trace.output).toContain('i32 42');
  expect((await compile(store('N'), [...args, '-DN=43'])).trace.output).toContain('i32 43');
});

test("a file of the user's still shadows Clang's header of that name", async () => {
  const args = ['-T', 'cs_6_6'];
  await compile(store('1'), args);
  const { trace } = await engine.compile({
    files: [
      { name: 'input', content: store('MINE') },
      { name: 'hlsl.h', content: '#include <hlsl.h>\n#define MINE 44\n' },
    ],
    args,
  });
  expect(trace.output).toContain('i32 44');
});

const profile = ['-T', 'cs_6_6'];
const withHeader = (header: string, source: string) =>
  engine.compile({
    files: [
      { name: 'a.hlsl', content: source },
      { name: 'a.h', content: header },
    ],
    args: profile,
  });

test.for([
  ['a warning and a macro', 'int get() { return 1.5; }\n#define N get()', store('N + __LINE__')],
  ['an error', 'int get() { return missing; }', store('get()')],
  ['an error after it', 'int get() { return 1; }', store('get(')],
  ['a source that ends early', 'static int N;', 'void main() {'],
  ['an open namespace', 'namespace n { static const int N = 3;', `} ${store('n::N')}`],
  ['a declaration that goes on', 'struct S { int n; }', `static s; ${store('s.n')}`],
  ['an attribute for what follows', '[numthreads(1, 1, 1)]', 'void main() {}'],
  ['an interface', 'interface I { int f(); };', `class C : I { int n; }; ${store('sizeof(C)')}`],
  ['the entry point', store('5'), ''],
  [
    'the source itself',
    '#ifndef A\n#define A\n#include "a.hlsl"\n#endif',
    '#pragma once\nstatic int N;',
  ],
])('a header with %s is read alike with and without the copy', async ([, header, rest]) => {
  for (const extended of [false, true]) {
    // Only the directives that a source begins with are read ahead.
    const run = (first: string) =>
      sent(
        'a.hlsl',
        `${first}// é\n#if 1\n#include "a.h"\n#endif\n${rest}`,
        profile,
        { extended, quiet: true },
        { 'a.h': header },
      );
    const [ahead, again, whole] = [await run(''), await run(''), await run(';')];
    expect(again).toEqual(ahead);
    expect({ ...ahead, files: null }).toEqual({ ...whole, files: null });
  }
});

test('an edit of the source or of its header is seen', async () => {
  const source = (value: string) => `#include "a.h"\n${store(value)}`;
  for (const [n, value, sum] of [
    [10, 'N', 10],
    [10, 'N + 1', 11],
    [20, 'N + 1', 21],
    [20, `N + 2 ${' '.repeat(70_000)}`, 22],
  ] as const) {
    const { trace } = await withHeader(`static const int N = ${n};`, source(value));
    expect(trace.output).toContain(`i32 ${sum}, i32 ${sum}`);
    expect(trace.files).toEqual(['a.hlsl', 'a.h']);
  }
  expect((await withHeader('', store('1'))).trace.files).toEqual(['a.hlsl']);
});

test('a guess at the need for extensions does not show', async () => {
  for (const more of ['', 'static dword Unknown;']) {
    const files = [{ name: 'a.hlsl', content: unusedFunctions(4) + more + store('1') }];
    const [plain, ...guessed] = await Promise.all(
      [undefined, false, true].map(
        async (expectExtensions) =>
          (await engine.compile({ files, args: profile }, { expectExtensions })).trace,
      ),
    );
    expect(guessed).toEqual([plain, plain]);
  }
});
