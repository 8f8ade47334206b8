// A run as a bug report, and a step as a lit test.

export { bugReport, type BugReport, type ReportOptions } from './bug.ts';
export type { Miscompile } from './miscompile.ts';
export type { Reproduction } from './reproduce.ts';
export { litTest, type LitTest } from './test.ts';
