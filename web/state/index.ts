// The page's state, as panes see it. A component that reads `signal.value` is redrawn when it changes.

export * from './focus.ts';
export * from './milestones.ts';
export * from './panes.ts';
export * from './query.ts';
export * from './removals.ts';
export * from './run.ts';
export * from './step.ts';
export * from './verdict.ts';
export * from './workspace.ts';
