// Runs the bundled command line.

import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { root } from './support.ts';

export const cli = join(root, 'lib/cli.js');

/** It is removed after the file's tests. */
export function temporaryFolder(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), 'dxstep-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** No test may depend on how busy the machine is, so the time limit is long. */
export function runCli(cwd: string, args: string[], input?: string) {
  const limited = args.some((arg) => arg.startsWith('--time-limit'));
  const words = [cli, ...args, ...(limited ? [] : ['--time-limit=600'])];
  return spawnSync(process.execPath, words, { cwd, input, encoding: 'utf8' });
}
