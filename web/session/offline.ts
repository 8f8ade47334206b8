// Registers the service worker that keeps one whole release for use offline.

import { signal } from '@preact/signals';
import { Workbox } from 'workbox-window';

/** Switches to a newer release, once one is fully downloaded. */
export const update = signal<(() => void) | undefined>(undefined);

export async function keepOffline(): Promise<void> {
  const worker = new Workbox('sw.js');
  worker.addEventListener('waiting', () => {
    if (navigator.serviceWorker.controller) update.value = (): void => worker.messageSkipWaiting();
  });
  // Every tab must move together, since the files of the old release are deleted.
  worker.addEventListener('controlling', () => update.peek() && location.reload());
  await worker.register();
}
