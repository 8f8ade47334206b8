// The tables of a run.

export { changedTables, type TableChange, type TableName } from './changes.ts';
export { annotateDiagnostics } from './diagnostics.ts';
export * from './removals.ts';
export * from './layouts.ts';
export * from './words.ts';
export type * from '../../schema/bindings.ts';
export type { BufferLayout, HostError, UnusedResource } from '../../schema/buffers.ts';
export type * from '../../schema/cbuffers.ts';
export type * from '../../schema/container.ts';
export type * from '../../schema/flags.ts';
export type * from '../../schema/heap.ts';
export type * from '../../schema/signatures.ts';
export type * from '../../schema/tables.ts';
export type { Declared } from '../../schema/places.ts';
