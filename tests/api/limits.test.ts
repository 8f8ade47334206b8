import { expect, test } from 'vitest';
import { runLit } from '../../sdk/node.ts';
import { engine } from './support.ts';

const inMain = (body: string) =>
  `RWBuffer<uint> Out; [numthreads(1, 1, 1)] void main(uint x : SV_GroupIndex) { ${body} }`;
const macros = Array.from({ length: 40 }, (_, i) => `#define M${i + 1} M${i} M${i}\n`).join('');

test.each([
  [
    'nested parentheses',
    inMain(`Out[0] = ${'('.repeat(50_000)}x${')'.repeat(50_000)};`),
    /nesting/,
  ],
  ['a long sum', inMain(`Out[0] = ${Array(200_000).fill('x').join('+')};`), /nesting/],
  ['a file that includes itself', '#include "input"\n', /#include nested too deeply/],
  ['a large file', ' '.repeat(64 * 2 ** 20), /input size limit of 8 MB/],
  [
    'a template that never ends',
    `template <int N> struct S { static const int V = S<N + 1>::V; }; ${inMain('Out[0] = S<0>::V;')}`,
    /nesting|recursive template/,
  ],
  [
    'nested IR types',
    `@g = external global ${'[1 x '.repeat(500_000)}i8${']'.repeat(500_000)}`,
    /nesting/,
  ],
])('%s is past a limit', async (_, content, message) => {
  const { trace } = await engine.compile({ files: [{ name: 'input', content }], timeLimit: 300 });
  expect(trace.status).toBe('limit');
  expect(trace.failure?.message).toMatch(message);
});

test.each([0, -1, NaN])('a time limit of %d is wrong usage', async (timeLimit) => {
  const request = { files: [{ name: 'input', content: '// RUN: true' }], timeLimit };
  for (const job of [() => engine.compile(request), () => runLit(engine, request)]) {
    await expect(job()).rejects.toMatchObject({ name: 'CommandError', status: 'error' });
  }
});

test('a macro bomb runs out of time, and the next run works', async () => {
  const content = `#define M0 ;\n${macros}${inMain('M40')}`;
  const { trace } = await engine.compile({ files: [{ name: 'input', content }], timeLimit: 1 });
  expect(trace).toMatchObject({
    status: 'limit',
    failure: { message: 'time limit of 1 s exceeded' },
  });
  const next = await engine.compile({ files: [{ name: 'input', content: inMain('Out[0] = x;') }] });
  expect(next.trace.status).toBe('ok');
});
