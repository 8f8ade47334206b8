// The engine prints only what changed. Every step's text must still be what Module::print gives.

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Recording } from '../../sdk/core/recording.ts';
import { library } from './shaders.ts';
import { coreExamples } from './examples.ts';
import { findTests } from './lit-support.ts';
import { engine, llvmTests } from './support.ts';

/** Returns how many of the steps changed the text, and how many sent a draft. */
async function check(file: string, content: string, args: string[], extended = false) {
  const recording = new Recording();
  const digests: (string | undefined)[] = [];
  let drafts = 0;
  await engine.attempt(
    'compile',
    { file, args, extended, checked: true },
    {
      files: { [file]: content },
      onEvent(event) {
        recording.receive(event);
        if (event.type !== 'end') return;
        digests.push(event.digest);
        if (event.draft) drafts++;
      },
    },
  );
  const { steps } = recording.trace;
  const digestOf = (step: number) =>
    createHash('md5').update(recording.history.text(step)).digest('hex');
  const wrong = steps.find((_, step) => digestOf(step) !== digests[step]);
  expect(wrong?.id, file).toBeUndefined();
  return { changes: steps.filter(({ changed }) => changed).length, drafts };
}

test.each(coreExamples)('$file, with and without extensions', async ({ file, content, args }) => {
  const [stock, extended] = [
    await check(file, content, args),
    await check(file, content, args, true),
  ];
  expect(stock.changes + extended.changes).toBeGreaterThan(0);
});

test("LLVM's DirectX tests, through the whole back end", { timeout: 900_000 }, async () => {
  const folder = join(llvmTests, 'llvm/test/CodeGen/DirectX');
  let changes = 0;
  for (const name of findTests(folder).filter((each) => each.endsWith('.ll'))) {
    const content = readFileSync(join(folder, name), 'utf8');
    changes += (await check(name, content, ['--passes=backend'])).changes;
  }
  expect(changes).toBeGreaterThan(1000);
});

test('a library that is large enough for drafts', { timeout: 900_000 }, async () => {
  const { source, args } = library(26);
  const { changes, drafts } = await check('a.hlsl', source(0), args);
  expect(changes).toBeGreaterThan(300);
  expect(drafts).toBeGreaterThan(0);
});
