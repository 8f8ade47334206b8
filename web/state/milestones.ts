// The run's milestones, and moving among them. A milestone is selected by its id, in place of a step's.

import { batch, computed, effect, signal } from '@preact/signals';
import { isMilestoneId, milestonesOf, type Milestone } from '../../sdk/browser.ts';
import { run } from './run.ts';
import { opened, stepId } from './workspace.ts';

export const milestones = computed(() => milestonesOf(run.value?.trace.steps ?? []));

/** The milestone that is selected as a whole. `stepIndex` is then its last step, and the diff spans its passes. */
export const milestone = computed(() => milestones.value.find(({ id }) => id === stepId.value));

/** Whether the step list shows milestones. */
export const byMilestone = signal(false);

export function milestoneAt(step: number): Milestone | undefined {
  return milestones.value.find(({ first, last }) => first <= step && step <= last);
}

export function selectMilestone({ id }: Milestone): void {
  batch(() => {
    stepId.value = id;
    byMilestone.value = true;
  });
}

effect(() => {
  if (opened.value) byMilestone.value = isMilestoneId(opened.value.step);
});
