// The engine's worker under Node.

import { readFileSync, statSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import { limits } from '../limits.ts';
import { serve } from './serve.ts';

function readDisk(path: string): Uint8Array | undefined {
  let size: number;
  try {
    const status = statSync(path);
    if (!status.isFile()) return undefined;
    size = status.size;
  } catch {
    return undefined;
  }
  if (size > limits.inputBytes) throw Object.assign(new Error(path), { name: 'InputTooLarge' });
  return new Uint8Array(readFileSync(path));
}

parentPort?.on(
  'message',
  serve((message) => parentPort?.postMessage(message), readDisk),
);
