// The package's entry in a browser. A bundler resolves the two URLs.

import { WorkerRunner, type LoadRest } from '../wasm-bindings/runner.ts';
import type { Engine } from './core/run.ts';
import { RunnerEngine } from './engine/engine.ts';
import type { FromWorker, Spawn } from '../wasm-bindings/protocol.ts';

export * from './index.ts';

export interface DownloadOptions {
  /** By default, the package's own file. */
  url?: URL;
  /** In bytes of the file; `total` is 0 if it is not known. */
  onProgress?: (loaded: number, total: number) => void;
  signal?: AbortSignal;
  /** For a site that serves the file in a compressed form of its own. */
  unpack?: () => TransformStream<Uint8Array, Uint8Array>;
}

export interface EngineOptions extends DownloadOptions {
  /** For a `url` that holds only a part of the engine. It is called when a command needs more. */
  loadRest?: LoadRest;
}

const spawn: Spawn = (onMessage, onError) => {
  const worker = new Worker(new URL('./worker/browser-worker.js', import.meta.url), {
    type: 'module',
  });
  worker.onmessage = (event: MessageEvent<FromWorker>): void => onMessage(event.data);
  worker.onerror = (event): void =>
    onError(new Error(event.message || "The engine's worker could not be loaded."));
  return {
    post: (message) => worker.postMessage(message),
    hold: () => undefined,
    terminate: () => worker.terminate(),
  };
};

async function download({
  url = new URL('../engine/dxstep.wasm', import.meta.url),
  onProgress,
  signal,
  unpack,
}: DownloadOptions): Promise<WebAssembly.Module> {
  const response = await fetch(url, { signal });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  // A host that compresses tells only the length on the wire.
  const total = response.headers.has('Content-Encoding')
    ? 0
    : Number(response.headers.get('Content-Length'));
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      onProgress?.((loaded += chunk.length), total);
      controller.enqueue(chunk);
    },
  });
  // The type is set here because not every host knows it.
  const headers = { 'Content-Type': 'application/wasm' };
  const counted = response.body.pipeThrough(counter);
  const bytes = unpack ? counted.pipeThrough(unpack()) : counted;
  return WebAssembly.compileStreaming(new Response(bytes, { headers }));
}

/** Downloads the engine's code, or a part of it. */
export function downloadEngine(options: DownloadOptions): Promise<WebAssembly.Module> {
  return download(options).catch((cause: Error) => {
    options.signal?.throwIfAborted();
    throw new Error(`The engine could not be loaded: ${cause.message}`, { cause });
  });
}

/** Downloads the engine and starts it in a worker. */
export async function createEngine(options: EngineOptions = {}): Promise<Engine> {
  const missing = ['WebAssembly', 'Worker', 'TransformStream'].filter(
    (name) => !(name in globalThis),
  );
  if (missing.length > 0) throw new Error(`This browser lacks ${missing.join(' and ')}.`);
  return new RunnerEngine(new WorkerRunner(await downloadEngine(options), spawn, options.loadRest));
}
