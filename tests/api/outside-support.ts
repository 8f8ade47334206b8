// A real outside compiler, and stand-ins that misbehave on request.

import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { clangTool } from '../../scripts/clang.ts';

/** It has the HLSL front end and the optimizer, but no DirectX back end and no hlsl.h. */
export const clang = await clangTool('clang');

export const shader = `RWBuffer<uint> Out : register(u2);
[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {
  Out[id] = id * 41;
}
`;

/** Writes a program that tells `version` as a compiler does, and otherwise runs the shell script `body`. */
export function standIn(folder: string, name: string, version: string, body: string): string {
  const path = join(folder, name);
  writeFileSync(
    path,
    `#!/bin/sh\n[ "$1" = --version ] && printf '${version}\\n' && exit\n${body}\n`,
  );
  chmodSync(path, 0o755);
  return path;
}

export const llcVersion = 'LLVM version 99.0.0\\n  Registered Targets:\\n    dxil - DirectX';

export function isAlive(pid: number): boolean {
  try {
    // A process that nobody has waited for yet still takes a signal.
    return process.kill(pid, 0) && !/^\d+ \(.*\) Z/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
