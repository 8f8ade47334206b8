// Downloads the engine, with progress, and again if that fails. Its second part is fetched when a command needs it.

import { effect, signal } from '@preact/signals';
import {
  createEngine,
  downloadEngine,
  limits,
  type DownloadOptions,
  type Engine,
} from '../../sdk/browser.ts';
import { engine, messageOf } from '../state/index.ts';
import { unpackBrotli } from './brotli.ts';
import { load } from './storage.ts';

// For a slow machine. It is not in the workspace, so that a link cannot raise it.
limits.seconds = Math.max(limits.seconds, Number(load('time-limit')) || 0);

export type Loading =
  | { state: 'idle' | 'ready' }
  | { state: 'loading'; loaded: number; total: number | undefined }
  | { state: 'failed'; message: string };

export const loading = signal<Loading>({ state: 'idle' });

const shown: DownloadOptions = {
  unpack: unpackBrotli,
  onProgress: (loaded, total) => (loading.value = { state: 'loading', loaded, total }),
};

let rest: Promise<WebAssembly.Module> | undefined;

/** The command that waits for it reports a failure, and the next one tries again. */
function loadRest(): Promise<WebAssembly.Module> {
  const url = new URL('../../engine/rest.wasm', import.meta.url);
  return (rest ??= downloadEngine({ ...shown, url })
    .catch((error: Error) => {
      rest = undefined;
      throw error;
    })
    .finally(() => (loading.value = { state: 'ready' })));
}

/** The download starts after `first`, so as not to slow that down. */
export async function loadEngine(first?: Promise<unknown>): Promise<void> {
  if (engine.peek() || loading.peek().state === 'loading') return;
  loading.value = { state: 'loading', loaded: 0, total: undefined };
  try {
    await first;
    const url = new URL('../../engine/first.wasm', import.meta.url);
    engine.value = await createEngine({ ...shown, url, loadRest });
    loading.value = { state: 'ready' };
  } catch (error) {
    loading.value = { state: 'failed', message: messageOf(error) };
  }
}

/** Waits through failed downloads too, since the user can try again. */
export const engineReady = new Promise<Engine>((resolve) => {
  effect(() => void (engine.value && resolve(engine.value)));
});
