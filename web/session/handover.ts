// Passes the history's entry from a page to the one that reloads it. The browser cannot be trusted with that: it
// loads the address that the tab had when the reload began, and drops the entry's state if that has changed since.

import { isRecord, load, store } from './storage.ts';

export interface Place {
  state: object;
  url: string;
}

/** Call this before the history is read. `current` is asked as the page goes, so no keystroke can come later. */
export function handOverReloads(current: () => Place | undefined): void {
  // Frames share the sessionStorage of their tab.
  if (window !== parent) return;
  const leave = (place?: Place): boolean => store('place', place, 'sessionStorage');
  const left = load('place', 'sessionStorage');
  leave();
  addEventListener('pageshow', () => leave());
  addEventListener('pagehide', () => leave(current()));

  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (navigation?.type === 'reload' && isRecord(left))
    history.replaceState(left.state, '', String(left.url));
}
