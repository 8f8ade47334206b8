// Registers the service worker that keeps one whole release for use offline.

import { signal } from '@preact/signals';

/** Switches to a newer release, once one is fully downloaded. */
export const update = signal<(() => void) | undefined>(undefined);

export async function keepOffline(): Promise<void> {
  const registration = await navigator.serviceWorker.register('sw.js');
  const offer = (): void => {
    const { waiting } = registration;
    if (!waiting || !navigator.serviceWorker.controller) return;
    update.value = (): void => waiting.postMessage({ type: 'SKIP_WAITING' });
  };
  const watch = (): void => registration.installing?.addEventListener('statechange', offer);
  registration.addEventListener('updatefound', watch);
  watch();
  offer();
  // Every tab must move together, since the files of the old release are deleted.
  navigator.serviceWorker.addEventListener('controllerchange', () => {
    if (update.peek()) location.reload();
  });
}
