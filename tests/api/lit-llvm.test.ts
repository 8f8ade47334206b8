// LLVM's own tests of the DirectX back end, all of which pass under lit.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatLitResult, parseScript } from '../../sdk/lit/index.ts';
import { findTests, runFile } from './lit-support.ts';
import { engine, llvmTests } from './support.ts';

test(
  "95% of LLVM's DirectX RUN lines run, each to lit's verdict",
  { timeout: 900_000 },
  async () => {
    const folder = join(llvmTests, 'llvm/test/CodeGen/DirectX');
    const wrong: string[] = [];
    let [written, supported] = [0, 0];
    for (const name of findTests(folder)) {
      const result = await runFile(engine, folder, name);
      const { directives } = parseScript(readFileSync(join(folder, name), 'utf8'));
      written += directives.filter(({ keyword }) => keyword === 'RUN').length;
      supported += result.lines.filter(({ status }) => status !== 'unsupported').length;
      const upgraded = result.lines.some(({ notes }) => notes.length > 0);
      if (upgraded || !['pass', 'xfail', 'unsupported'].includes(result.verdict)) {
        wrong.push(formatLitResult(result));
      }
    }
    expect(wrong).toEqual([]);
    expect(written).toBeGreaterThan(600);
    expect(supported / written).toBeGreaterThanOrEqual(0.95);
  },
);
