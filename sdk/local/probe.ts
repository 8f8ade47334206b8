// Asks a program which compiler it is, and what it can do.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CommandError } from '../../wasm-bindings/runner.ts';
import type { CompilerKind } from '../core/trace.ts';
import { inNewFolder, runProgram } from './process.ts';

export interface Abilities {
  kind: CompilerKind;
  version: string;
  /** Clang may be built without the DirectX target, and then also lacks hlsl.h. */
  hasBackend: boolean;
  hasHeaders: boolean;
  /** Clang's resource directory. */
  resources?: string;
}

// A debug build that is not in the disk's cache is slow to start.
const seconds = 60;

export function probe(path: string, extra: string[], signal?: AbortSignal): Promise<Abilities> {
  return inNewFolder([], async (folder) => {
    const ask = async (...args: string[]): Promise<string> =>
      (await runProgram(path, args, { folder, seconds, signal })).stdout.toString();
    const about = await ask('--version');
    const lineWith = (words: RegExp): string | undefined =>
      about
        .split('\n')
        .find((line) => words.test(line))
        ?.trim()
        .slice(0, 200);
    const hasDXIL = (targets: string): boolean => /^\s*dxil\s/m.test(targets);
    const all = { hasBackend: true, hasHeaders: true };

    const [clang, dxc, tool] = [/clang version/, /dxcompiler/, /LLVM version/].map(lineWith);
    if (dxc)
      return { kind: 'dxc', version: `DXC ${dxc.replace(/^\S*dxcompiler\S*: /, '')}`, ...all };
    if (clang) {
      const targets = await ask('--driver-mode=gcc', '-print-targets');
      const given = extra.flatMap((arg, at) =>
        arg === '-resource-dir'
          ? [arg, extra[at + 1] ?? '']
          : arg.startsWith('-resource-dir=')
            ? arg
            : [],
      );
      const resources = (await ask('--driver-mode=gcc', ...given, '-print-resource-dir')).trim();
      const hasHeaders = existsSync(join(resources, 'include/hlsl.h'));
      return { kind: 'clang', version: clang, hasBackend: hasDXIL(targets), hasHeaders, resources };
    }
    if (!tool) {
      throw new CommandError(
        'error',
        `${path} does not answer --version as clang, clang-dxc, llc, opt or dxc does`,
      );
    }
    // Of the two, only llc lists its targets.
    return about.includes('Registered Targets')
      ? { kind: 'llc', version: tool, ...all, hasBackend: hasDXIL(about) }
      : { kind: 'opt', version: tool, ...all };
  });
}
