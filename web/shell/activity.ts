// Which panes apply to the run, and which of them is on show.

import { batch, computed, effect } from '@preact/signals';
import type { Pane } from '../panes/pane.ts';
import { view } from '../session/modes.ts';
import { activityOf, paneId, paneIds, run, selectPane, type Activity } from '../state/index.ts';

const allPanes = Object.values(
  import.meta.glob<Pane | Pane[]>('../panes/*/index.tsx', { eager: true, import: 'default' }),
)
  .flat()
  .sort((a, b) => paneIds.indexOf(a.id) - paneIds.indexOf(b.id));

const offered = computed(() => {
  const current = run.value;
  const panes = allPanes.filter((pane) => current && (pane.available?.(current) ?? true));
  // A lit test or a pass log is about its passes, and has no result to speak of.
  const hasResult = current?.trace.options?.language !== 'log' && !panes.some(({ leads }) => leads);
  return panes.filter(({ id }) => hasResult || activityOf(id) !== 'result');
});

export function panesOf(name: Activity): Pane[] {
  return offered.value.filter(({ id }) => activityOf(id) === name);
}

export const shownPane = computed<Pane | undefined>(
  () =>
    offered.value.find(({ id }) => id === paneId.value) ??
    offered.value.find(({ leads }) => leads) ??
    panesOf('steps')[0],
);

export const activity = computed(() => activityOf(shownPane.value?.id ?? paneId.value));

const lastShown = new Map<Activity, Pane | undefined>();
effect(() => void lastShown.set(activity.value, shownPane.value));

/** Returns to the pane that it was left at. */
export function chooseActivity(name: Activity): void {
  const panes = panesOf(name);
  const pane = panes.find((each) => each === lastShown.get(name)) ?? panes[0];
  batch(() => {
    if (pane) selectPane(pane.id);
    view.value = 'result';
  });
}
