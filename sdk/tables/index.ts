// The tables of a run.

export { changedTables, type TableChange, type TableName } from './changes.ts';
export { annotateDiagnostics } from './diagnostics.ts';
export type * from './tables.ts';
