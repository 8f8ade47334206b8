// Runs folders of lit tests, for the API tests and the benchmark.

import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Engine } from '../../sdk/core/run.ts';
import { runLit, type LitResult } from '../../sdk/lit/index.ts';

/** As in LLVM, a folder whose name ends in Inputs holds no tests. */
export function findTests(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(ll|hlsl|test|c)$/.test(name) && !/Inputs[/\\]/.test(name))
    .sort();
}

export function runFile(engine: Engine, folder: string, name: string): Promise<LitResult> {
  const path = join(folder, name);
  const files = [{ name: path, content: readFileSync(path) }];
  return runLit(engine, { files, disk: true, timeLimit: 300 });
}
