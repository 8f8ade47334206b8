// The panes, by what people come to do. Links, examples and lessons name their ids, so those never change.

/** Result fills the window beside the source. The others lie under the pass list and the diff. */
export const activities = {
  result: ['result', 'container'],
  steps: [
    'bindings',
    'flags',
    'story',
    'line',
    'graph',
    'registers',
    'cbuffers',
    'signatures',
    'root-signature',
    'ast',
    'preprocessed',
  ],
  debug: ['lit', 'run', 'compare', 'pipeline', 'reduce', 'report'],
} as const;

export type Activity = keyof typeof activities;

export type PaneId = (typeof activities)[Activity][number];

export const paneIds: PaneId[] = Object.values(activities).flat();

/** Steps, for an id that is unknown. */
export function activityOf(id: string | undefined): Activity {
  const names = Object.keys(activities) as Activity[];
  return names.find((name) => activities[name].some((each) => each === id)) ?? 'steps';
}
