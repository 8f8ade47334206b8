// The highlights that apply to what the editors show now.

import { computed, effect, signal, untracked } from '@preact/signals';
import { highlights, run, stepIndex, type Highlight } from '../state/index.ts';

export const currentHighlights = computed<Highlight[]>(() =>
  Object.values(highlights.value).filter(
    (lines) => lines.run === run.value && lines.step === stepIndex.value,
  ),
);

/** Counts the times that an editor has taken another size, which may put lit lines out of sight. */
export const resizes = signal(0);

/** Calls `reveal` once for each highlight that asks for it, as soon as `ready` holds. */
export function onReveal(reveal: (lines: Highlight) => void, ready = (): boolean => true): void {
  const done = new WeakSet<Highlight>();
  effect(() => {
    if (!ready()) return;
    for (const lines of currentHighlights.value) {
      if (!lines.reveal || done.has(lines)) continue;
      done.add(lines);
      untracked(() => reveal(lines));
    }
  });
}
