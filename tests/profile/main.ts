// Runs the workload on an engine that wasm-split has instrumented, and writes its profile (see scripts/split/).
//
//   tsx tests/profile/main.ts instrumented.wasm profile

import { readFile, writeFile } from 'node:fs/promises';
import { RunnerEngine } from '../../sdk/engine/engine.ts';
import type { FromWorker } from '../../wasm-bindings/protocol.ts';
import { WorkerRunner } from '../../wasm-bindings/runner.ts';
import { Runtime } from '../../wasm-bindings/worker/runtime.ts';
import { exercise } from './workload.ts';

const [instrumented, profile] = process.argv.slice(2);
const module = await WebAssembly.compile(await readFile(instrumented));

// The marks are in the instance, so there is just one, on this thread.
let send: (message: FromWorker) => void;
const runtime = await Runtime.create(module, (message) => send(message));
const runner = new WorkerRunner(module, (onMessage) => {
  send = onMessage;
  return {
    post: (message) => void ('job' in message && runtime.run(message.job)),
    hold: () => undefined,
    terminate: () => undefined,
  };
});
await exercise(new RunnerEngine(runner));

const write = runtime.exports.__write_profile as (address: number, room: number) => number;
const { buffer } = Object.values(runtime.exports).find(
  (each) => each instanceof WebAssembly.Memory,
)!;
await writeFile(profile, new Uint8Array(buffer, 0, write(0, buffer.byteLength)));
