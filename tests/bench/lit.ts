// Runs folders of LLVM's own lit tests, and counts the RUN lines by their result.
//
//   npx tsx tests/bench/lit.ts [clang/test/CodeGenHLSL ...]

import { resolve } from 'node:path';
import { formatLitResult, parseScript } from '../../sdk/lit/index.ts';
import { findTests, runFile } from '../api/lit-support.ts';
import { engine, llvmTests } from '../api/support.ts';
import { readFileSync } from 'node:fs';

const folders = process.argv.length > 2 ? process.argv.slice(2) : ['clang/test/CodeGenHLSL'];

for (const name of folders) {
  const folder = resolve(llvmTests, name);
  const counts = new Map<string, number>();
  const count = (what: string, lines = 1): unknown =>
    counts.set(what, (counts.get(what) ?? 0) + lines);
  const started = performance.now();

  for (const file of findTests(folder)) {
    const result = await runFile(engine, folder, file);
    const { verdict, lines, summary } = result;
    if (!['pass', 'xfail', 'unsupported'].includes(verdict)) console.log(formatLitResult(result));
    if (lines.length === 0) {
      const { directives } = parseScript(readFileSync(resolve(folder, file), 'utf8'));
      count(summary, directives.filter(({ keyword }) => keyword === 'RUN').length);
    }
    for (const { status, reason } of lines) {
      if (status === 'unsupported') count(`unsupported: ${reason}`);
      else count(status === 'fail' && verdict === 'xfail' ? 'fail, as XFAIL expects' : status);
    }
  }

  const total = [...counts.values()].reduce((sum, lines) => sum + lines, 0);
  console.log(
    `${name}: ${total} RUN lines in ${Math.round((performance.now() - started) / 1000)} s`,
  );
  for (const [what, lines] of [...counts].sort((a, b) => b[1] - a[1])) {
    console.log(`${String(lines).padStart(6)}  ${what}`);
  }
}
engine.close();
