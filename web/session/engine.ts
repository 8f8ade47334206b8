// Downloads the engine, with progress, and again if that fails.

import { effect, signal } from '@preact/signals';
import { createEngine, limits, type Engine } from '../../sdk/browser.ts';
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

/** The download starts after `first`, so as not to slow that down. */
export async function loadEngine(first?: Promise<unknown>): Promise<void> {
  if (engine.peek() || loading.peek().state === 'loading') return;
  loading.value = { state: 'loading', loaded: 0, total: undefined };
  try {
    await first;
    engine.value = await createEngine({
      unpack: unpackBrotli,
      onProgress: (loaded, total) => (loading.value = { state: 'loading', loaded, total }),
    });
    loading.value = { state: 'ready' };
  } catch (error) {
    loading.value = { state: 'failed', message: messageOf(error) };
  }
}

/** Waits through failed downloads too, since the user can try again. */
export const engineReady = new Promise<Engine>((resolve) => {
  effect(() => void (engine.value && resolve(engine.value)));
});
