// How the panes write and colour registers.

import type { RegisterRange, ResourceClass } from '../../../sdk/browser.ts';

const letters = { SRV: 't', UAV: 'u', CBuffer: 'b', Sampler: 's' };

export function registerRange(kind: ResourceClass, { from, to }: RegisterRange): string {
  const first = `${letters[kind]}${from}`;
  if (to === null) return `${first}…`;
  return to === from ? first : `${first}–${to}`;
}

export function rangeOf(register: number, count: number | null): RegisterRange {
  return { from: register, to: count === null ? null : register + count - 1 };
}

/** The class that sets a resource class's colours. */
export function toneOf(kind: ResourceClass): string {
  return kind.toLowerCase();
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
