// Checks before the first build that this machine can finish it.

import { existsSync, mkdirSync, statfsSync } from 'node:fs';
import { totalmem } from 'node:os';
import { cacheDirectory } from './cache.ts';
import { findProgram, SetupError } from './process.ts';
import { toolsDirectory } from './tools.ts';

export interface Resources {
  env: NodeJS.ProcessEnv;
  memory: number;
  disk: number;
}

const gigabyte = 1e9;
const needed = { memory: 3, disk: 7 };

export function findShortcomings({ env, memory, disk }: Resources): string[] {
  const has = (...names: string[]): boolean => findProgram(names, env) !== undefined;
  const lacking = ['cmake', 'ninja', 'python3'].filter((name) => !has(name));
  const size = (bytes: number): string => (bytes / gigabyte).toFixed(1);
  return [
    !has('tar') && 'tar',
    // The tar of macOS reads that format by itself.
    !has('xz', 'bsdtar') && 'xz',
    !env.CC && !has('cc', 'gcc', 'clang') && 'a C compiler',
    !env.CXX && !has('c++', 'g++', 'clang++') && 'a C++ compiler',
    !has('micromamba', 'mamba', 'conda') &&
      lacking.length > 0 &&
      `micromamba, mamba or conda, or else ${lacking.join(', ')}`,
    memory < needed.memory * gigabyte && `${needed.memory} GB of memory, and has ${size(memory)}`,
    disk < needed.disk * gigabyte &&
      `${needed.disk} GB free in ${cacheDirectory}, and has ${size(disk)} (DXSTEP_CACHE names another folder)`,
  ].filter((text) => text !== false);
}

export function checkMachine(): void {
  // A build that has begun needs less.
  if (existsSync(toolsDirectory)) return;
  mkdirSync(cacheDirectory, { recursive: true });
  const { bavail, bsize } = statfsSync(cacheDirectory);
  const missing = findShortcomings({ env: process.env, memory: totalmem(), disk: bavail * bsize });
  if (missing.length === 0) return;
  throw new SetupError(['To build LLVM, this machine needs:', ...missing].join('\n  - '));
}
