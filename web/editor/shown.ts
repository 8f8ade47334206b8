// Which diff Monaco has, and which is drawn without it.

import { computed, effect, signal } from '@preact/signals';
import { folded, sides, type Sides } from './sides.ts';

/** Lags behind `sides` while Monaco works out the diff, so that it never shows one half drawn. */
export const shown = signal<Sides | undefined>(undefined);

/** Monaco needs several frames for such a diff, and waits until the user stops stepping. */
export function isLong({ before, after }: Sides): boolean {
  return Math.max(before.text.length, after.text.length) > 20_000;
}

/** The sides whose first screen stands in for the editor. */
export const sketched = computed(() => {
  const next = sides.value;
  if (!next?.edits || !folded.value || next.id === shown.value?.id) return undefined;
  return !shown.value || isLong(next) ? next : undefined;
});

/** Where the user has scrolled that stand-in: its first row, and the line of the new text there. */
export const scrolled = signal<{ sides: Sides; row: number; line: number } | undefined>(undefined);

effect(() => {
  if (sides.value !== scrolled.peek()?.sides) scrolled.value = undefined;
});
