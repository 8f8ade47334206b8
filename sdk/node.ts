// The package's entry under Node.

import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { WorkerRunner } from '../wasm-bindings/runner.ts';
import type { Engine } from './core/run.ts';
import { RunnerEngine } from './engine/engine.ts';
import type { Spawn } from '../wasm-bindings/protocol.ts';

export * from './index.ts';
export { LocalCompiler } from './local/compiler.ts';
export { buildTools } from './local/lit.ts';

const { resolve } = createRequire(import.meta.url);

const spawn: Spawn = (onMessage, onError) => {
  const worker = new Worker(resolve('#worker'), { execArgv: [] });
  worker.on('message', onMessage).on('error', onError);
  return {
    post: (message) => worker.postMessage(message),
    hold: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
};

/** Starts an engine in a worker thread. An idle engine does not keep the process alive. */
export async function createEngine(): Promise<Engine> {
  const module = await WebAssembly.compile(await readFile(resolve('#wasm')));
  return new RunnerEngine(new WorkerRunner(module, spawn));
}
