// Moving between steps, by button and by key.

import { milestone, nextMilestone, plain, run, selectStep, stepIndex } from '../state/index.ts';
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

/** From a milestone, the long moves go to another, and the short ones into its passes or those before it. */
export function labelOf({ label, changedOnly }: Move): string {
  return milestone.value && changedOnly ? label.replace('changed step', 'milestone') : label;
}

/** The index of a step, or the id of a milestone. */
export function destination({ direction, changedOnly }: Move): number | string | undefined {
  const [steps, whole] = [run.value?.trace.steps ?? [], milestone.value];
  if (whole && changedOnly) return nextMilestone(direction)?.id;
  const first = whole ? whole.first + Math.min(direction, 0) : stepIndex.value + direction;
  for (let at = first; steps[at]; at += direction) {
    const step = steps[at];
    if (step && !isFolded(step) && (!changedOnly || step.changed || step.failed)) return at;
  }
  return undefined;
}

export function go(move: Move): void {
  const target = destination(move);
  if (target !== undefined) selectStep(target);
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
    else if (event.key === 'x') plain.value = !plain.value;
    else if (event.key === '/') document.getElementById('pass-search')?.focus();
    else return;
    event.preventDefault();
  };
  addEventListener('keydown', onKey, { capture: true });
}
