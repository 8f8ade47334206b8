// LLVM's and Clang's own tests, all of which pass under lit. Each RUN line passes here too, or is listed.

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findTests, runFile } from './lit-support.ts';
import { engine, llvmTests } from './support.ts';

/** How many lines passed, and what became of the others. Those for other targets are left out. */
async function survey(path: string, wanted: (name: string, index: number) => boolean = () => true) {
  const folder = join(llvmTests, path);
  const others: string[] = [];
  let passed = 0;
  for (const name of findTests(folder).filter(wanted)) {
    const { verdict, summary, lines } = await runFile(engine, folder, name);
    if (lines.length === 0 || verdict === 'xpass') others.push(`${name}: ${summary}`);
    for (const { number, status, reason, otherTarget, notes } of lines) {
      const outcome =
        status === 'fail' && verdict === 'xfail'
          ? 'fails, as XFAIL expects'
          : `${status}: ${reason}`;
      if (notes.length > 0) others.push(`${name}:${number} ${notes[0]}`);
      else if (status === 'pass') passed++;
      else if (!otherTarget) others.push(`${name}:${number} ${outcome}`);
    }
  }
  return `${passed} RUN lines pass. The others:\n${others.map((line) => `${line.replaceAll('\\', '/')}\n`).join('')}`;
}

test("the DirectX back end's RUN lines", { timeout: 900_000 }, async () => {
  await expect(await survey('llvm/test/CodeGen/DirectX')).toMatchFileSnapshot(
    'fixtures/known-failures/llvm.txt',
  );
});

// Each line reads Clang's headers anew, so the whole folder is left to tests/bench/lit.ts.
test("Clang's RUN lines, in every eighth file", { timeout: 900_000 }, async () => {
  const result = await survey('clang/test/CodeGenHLSL', (_, index) => index % 8 === 0);
  await expect(result).toMatchFileSnapshot('fixtures/known-failures/clang.txt');
});
