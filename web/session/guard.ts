// Remembers the inputs whose last run crashed or never came back, so that they open without running.

import { requestDigest, type CompileRequest } from '../../sdk/browser.ts';
import { isRecord, load, store } from './storage.ts';

export type Trouble = 'unfinished' | 'crash' | 'limit';

const kept = 20;
/** The inputs that this page has run. It is still alive, so one that is unfinished is only under way. */
const begunHere = new Set<string>();

export function fingerprint(request: CompileRequest): string {
  // The letter keeps the keys of a record in the order they were added.
  return 'r' + requestDigest(request);
}

function troubles(): Record<string, unknown> {
  const stored = load('troubles');
  return isRecord(stored) ? stored : {};
}

export function troubleWith(key: string): Trouble | undefined {
  const found = (['unfinished', 'crash', 'limit'] as const).find((one) => one === troubles()[key]);
  return found === 'unfinished' && begunHere.has(key) ? undefined : found;
}

export function noteTrouble(key: string, trouble: Trouble | undefined): void {
  begunHere.add(key);
  const others = Object.entries(troubles()).filter(([other]) => other !== key);
  store('troubles', { ...Object.fromEntries(others.slice(-kept)), [key]: trouble });
}
