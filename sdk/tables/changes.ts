// Finds the steps that change a table.

import type { Tables } from '../../schema/tables.ts';
import type { Run } from '../core/run.ts';

export type TableName = 'bindings' | 'cbuffers' | 'flags';

export interface TableChange {
  step: number;
  tables: TableName[];
}

/** What counts as a table's content: lines, loads and causes move at nearly every step. */
const contents: Record<TableName, (tables: Tables) => unknown> = {
  bindings: ({ bindings, heap }) => [bindings, heap?.map(({ name, kind }) => [name, kind])],
  cbuffers: ({ cbuffers }) => cbuffers.map(({ name, size, members }) => [name, size, members]),
  flags: ({ flags }) => [flags.module, flags.features],
};

export async function* changedTables(run: Run, signal?: AbortSignal): AsyncGenerator<TableChange> {
  let before = await run.tables(-1, signal, { lines: false });
  for (const [step, { changed }] of run.trace.steps.entries()) {
    if (!changed) continue;
    const after = await run.tables(step, signal, { lines: false });
    signal?.throwIfAborted();
    // A text that cannot be read says nothing about the tables.
    if (after.tablesNote !== undefined) continue;
    const tables = (['bindings', 'cbuffers', 'flags'] as const).filter(
      (name) => JSON.stringify(contents[name](before)) !== JSON.stringify(contents[name](after)),
    );
    if (tables.length > 0) yield { step, tables };
    before = after;
  }
}
