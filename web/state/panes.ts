// The ids of the panes. Links, examples and lessons name them, so they never change.

export const paneIds = [
  'bindings',
  'flags',
  'story',
  'registers',
  'cbuffers',
  'signatures',
  'root-signature',
  'container',
  'ast',
  'preprocessed',
  'pipeline',
  'compare',
  'lit',
  'run',
  'reduce',
  'report',
] as const;

export type PaneId = (typeof paneIds)[number];
