// Remembers the inputs whose last run crashed or never came back, so that they open without running.

import { requestDigest, type CompileRequest } from '../../sdk/browser.ts';
import { isRecord, load, store } from './storage.ts';

export type Trouble = 'unfinished' | 'crash' | 'limit';

const kept = 20;

export function fingerprint(request: CompileRequest): string {
  // The letter keeps the keys of a record in the order they were added.
  return 'r' + requestDigest(request);
}

function troubles(): Record<string, unknown> {
  const stored = load('troubles');
  return isRecord(stored) ? stored : {};
}

export function troubleWith(key: string): Trouble | undefined {
  return (['unfinished', 'crash', 'limit'] as const).find((kind) => kind === troubles()[key]);
}

export function noteTrouble(key: string, trouble: Trouble | undefined): void {
  const others = Object.entries(troubles()).filter(([other]) => other !== key);
  store('troubles', { ...Object.fromEntries(others.slice(-kept)), [key]: trouble });
}
