// A run starts from a copy of the memory in which Clang has read its headers. Nothing may show that.

import { expect, test } from 'vitest';
import { coreExamples } from './examples.ts';
import { compile, engine } from './support.ts';

/** What the engine sends for a run. */
async function sent(file: string, content: string, args: string[], mode: object) {
  const events: unknown[] = [];
  const { status, files } = await engine.attempt(
    'compile',
    { file, args, ...mode },
    { files: { [file]: content }, onEvent: (event) => events.push(event) },
  );
  return { status, files, events };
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
