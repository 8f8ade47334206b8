// How the panes colour registers, and count.

import type { ResourceClass } from '../../../sdk/browser.ts';

/** The class that sets a resource class's colours. */
export function toneOf(kind: ResourceClass): string {
  return kind.toLowerCase();
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
