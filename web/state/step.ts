// The selected step and its tables.

import { batch, computed } from '@preact/signals';
import type { Milestone, Step, Tables } from '../../sdk/browser.ts';
import { milestone, milestoneAt, milestones, selectMilestone } from './milestones.ts';
import { activityOf } from './panes.ts';
import { afterDrawing, query } from './query.ts';
import { run } from './run.ts';
import { paneId, stepId } from './workspace.ts';

function findStep(steps: Step[], id: string | undefined): number {
  const pass = id?.split(/[@#]/)[0];
  const choices: ((step: Step) => boolean | undefined)[] = [
    (step) => step.id === id,
    // The function may have been renamed since the step was chosen.
    (step) => step.pass === pass && step.changed,
    (step) => step.pass === pass,
    (step) => step.failed,
    (step) => step.changed && step.resource && step.stage === 'backend',
    (step) => step.changed,
  ];
  for (const choice of choices) {
    const index = steps.findIndex(choice);
    if (index >= 0) return index;
  }
  return steps.length - 1;
}

/** The index of the step on show; -1 (the input) if the run has no steps. */
export const stepIndex = computed(
  () => milestone.value?.last ?? findStep(run.value?.trace.steps ?? [], stepId.value),
);

/** The index of the step that it is compared with: the one before it, or before its milestone. */
export const stepBefore = computed(() =>
  Math.max((milestone.value?.first ?? stepIndex.value) - 1, -1),
);

export const step = computed<Step | undefined>(() => run.value?.trace.steps[stepIndex.value]);

/** Selects a step by its id, or by its index in the current run. Result shows no step, so this leaves it. */
export function selectStep(which: string | number): void {
  batch(() => {
    stepId.value = typeof which === 'string' ? which : run.peek()?.trace.steps[which]?.id;
    if (activityOf(paneId.peek()) === 'result') paneId.value = undefined;
  });
}

/** From a single step, that is the step's own milestone when going on, and the one before when going back. */
export function nextMilestone(direction: 1 | -1): Milestone | undefined {
  const [all, own] = [milestones.value, milestoneAt(stepIndex.value)];
  if (!own || (direction > 0 && !milestone.value && stepIndex.value < own.last)) return own;
  return all[all.indexOf(own) + direction];
}

export function moveByMilestone(direction: 1 | -1): void {
  const next = nextMilestone(direction);
  if (next) selectMilestone(next);
}

/** Both tables arrive together, so they always belong to one step. The causes of their flags have no source lines. */
export const stepTables = query(async (signal) => {
  const [current, index, earlier] = [run.value, stepIndex.value, stepBefore.value];
  if (!current) return undefined;
  await afterDrawing(current, signal);
  const [after, before] = await Promise.all([
    current.tables(index, signal, { lines: false }),
    index < 0 ? undefined : current.tables(earlier, signal, { lines: false }),
  ]);
  return { run: current, step: index, after, before };
});

/** The tables after the selected step. They lag a moment behind `stepIndex`; see `stepTables.value.loading`. */
export const tables = computed<Tables | undefined>(() => stepTables.value.value?.after);

/** The tables before the selected step. */
export const previousTables = computed<Tables | undefined>(() => stepTables.value.value?.before);
