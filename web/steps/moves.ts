// Moving between steps, by button and by key.

import { run, selectStep, stepIndex } from '../state/index.ts';
import { isFolded } from './kinds.ts';

export interface Move {
  label: string;
  key: string;
  direction: 1 | -1;
  changedOnly: boolean;
}

export const moves: Move[] = [
  { label: 'Previous changed step', key: 'p', direction: -1, changedOnly: true },
  { label: 'Previous step', key: 'k', direction: -1, changedOnly: false },
  { label: 'Next step', key: 'j', direction: 1, changedOnly: false },
  { label: 'Next changed step', key: 'n', direction: 1, changedOnly: true },
];

export function destination({ direction, changedOnly }: Move): number | undefined {
  const steps = run.value?.trace.steps ?? [];
  for (let at = stepIndex.value + direction; steps[at]; at += direction) {
    const step = steps[at];
    if (step && !isFolded(step) && (!changedOnly || step.changed || step.failed)) return at;
  }
  return undefined;
}

export function go(move: Move): void {
  const index = destination(move);
  if (index !== undefined) selectStep(index);
}

/** The diff is read-only, so the keys work there too. */
export function isTyping(target: EventTarget | null): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest('[data-editor=diff]')) return target.closest('.find-widget') !== null;
  return target.closest('input:not([type=checkbox]), textarea, select, [data-editor]') !== null;
}

export function listenForKeys(): void {
  const onKey = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event.target)) return;
    const move = moves.find(({ key }) => key === event.key);
    if (move) go(move);
    else if (event.key === '/') document.getElementById('pass-search')?.focus();
    else return;
    event.preventDefault();
  };
  addEventListener('keydown', onKey, { capture: true });
}
