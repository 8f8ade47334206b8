// The package's entry in a browser. A bundler resolves the two URLs.

import { Engine } from './api/engine.ts';
import type { FromWorker, Spawn } from './api/protocol.ts';

export * from './index.ts';

export interface EngineOptions {
  /** In bytes of the wasm file; `total` is 0 if it is not known. */
  onProgress?: (loaded: number, total: number) => void;
  signal?: AbortSignal;
}

// The build sets it: a host that compresses tells only the length on the wire.
declare const DXSTEP_ENGINE_BYTES: number | undefined;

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

async function download({ onProgress, signal }: EngineOptions): Promise<WebAssembly.Module> {
  const response = await fetch(new URL('../engine/dxstep.wasm', import.meta.url), { signal });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const total = typeof DXSTEP_ENGINE_BYTES === 'number' ? DXSTEP_ENGINE_BYTES : 0;
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller): void {
      onProgress?.((loaded += chunk.length), total);
      controller.enqueue(chunk);
    },
  });
  // The type is set here because not every host knows it.
  const headers = { 'Content-Type': 'application/wasm' };
  return WebAssembly.compileStreaming(
    new Response(response.body.pipeThrough(counter), { headers }),
  );
}

/** Downloads the engine and starts it in a worker. */
export async function createEngine(options: EngineOptions = {}): Promise<Engine> {
  const missing = ['WebAssembly', 'Worker', 'TransformStream'].filter(
    (name) => !(name in globalThis),
  );
  if (missing.length > 0) throw new Error(`This browser lacks ${missing.join(' and ')}.`);
  try {
    return new Engine(await download(options), spawn);
  } catch (cause) {
    options.signal?.throwIfAborted();
    throw new Error(`The engine could not be loaded: ${(cause as Error).message}`, { cause });
  }
}
