// The engine's worker under Node.

import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { parentPort } from 'node:worker_threads';
import { limits } from '../limits.ts';
import type { Disk } from './files.ts';
import { serve } from './serve.ts';

/** A path that cannot be looked at is one that is not there. */
function look<T>(at: () => T): T | undefined {
  try {
    return at();
  } catch {
    return undefined;
  }
}

/** `path` with each name in the case that its folder has it in. */
function respell(path: string): string {
  if (look(() => statSync(path)) || posix.dirname(path) === path) return path;
  const folder = respell(posix.dirname(path));
  const name = posix.basename(path);
  const entries = look(() => readdirSync(folder)) ?? [];
  const alike = entries.filter((entry) => entry.toLowerCase() === name.toLowerCase());
  return posix.join(folder, alike.includes(name) ? name : (alike[0] ?? name));
}

const disk: Disk = {
  identify: (path) => look(() => realpathSync.native(path)) ?? resolve(path),
  find(path, anyCase) {
    const spelled = anyCase ? respell(path) : path;
    return look(() => statSync(spelled))?.isFile() ? spelled : undefined;
  },
  read(path) {
    if (statSync(path).size > limits.inputBytes)
      throw Object.assign(new Error(path), { name: 'InputTooLarge' });
    return new Uint8Array(readFileSync(path));
  },
};

parentPort?.on(
  'message',
  serve((message) => parentPort?.postMessage(message), disk),
);
