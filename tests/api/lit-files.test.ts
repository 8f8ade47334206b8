// Every test under tests/lit.

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formatLitResult } from '../../sdk/lit/index.ts';
import { findTests, runFile } from './lit-support.ts';
import { engine, root } from './support.ts';

const folder = join(root, 'tests/lit');

test.for(findTests(folder))('%s', async (name) => {
  const result = await runFile(engine, folder, name);
  expect(result.verdict, formatLitResult(result)).toMatch(/^(pass|xfail)$/);
});
