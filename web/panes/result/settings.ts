// What the Result keeps in links and drafts.

import { computed } from '@preact/signals';
import { extras, setExtra } from '../../state/index.ts';

interface Settings {
  /** The entry points to check against each other. */
  chain?: string[];
  /** The host's structs, as they were pasted. */
  cpp?: string;
}

export const settings = computed((): Settings => {
  const { chain, cpp } = Object(extras.value.result) as Record<string, unknown>;
  return {
    chain: Array.isArray(chain) ? chain.map(String) : undefined,
    cpp: typeof cpp === 'string' && cpp ? cpp : undefined,
  };
});

export function save(change: Settings): void {
  const kept = Object.entries({ ...settings.peek(), ...change }).filter(([, value]) => value);
  setExtra('result', kept.length > 0 ? Object.fromEntries(kept) : undefined);
}
