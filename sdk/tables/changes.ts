// Finds the steps that change a table.

import type { Tables } from '../../schema/tables.ts';
import type { Run } from '../core/run.ts';
import { sampleSteps } from '../core/sampling.ts';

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

const names = ['bindings', 'cbuffers', 'flags'] as const;

/** Of the text of all changed steps. Past it, a change that is undone between two resource passes may be missed. */
const mostCharacters = 2e7;

export async function* changedTables(run: Run, signal?: AbortSignal): AsyncGenerator<TableChange> {
  const { steps } = run.trace;
  const first = run.ir(run.indexOf('clang-codegen') ?? -1);
  const isSmall = steps.filter(({ changed }) => changed).length * first.length < mostCharacters;
  // A text that cannot be read says nothing about the tables.
  const take = async (step: number): Promise<string[] | undefined> => {
    const tables = await run.tables(step, signal, { lines: false });
    signal?.throwIfAborted();
    return tables.tablesNote === undefined || step < 0
      ? names.map((name) => JSON.stringify(contents[name](tables)))
      : undefined;
  };
  let before: string[] | undefined;
  for await (const { step, value } of sampleSteps(
    run,
    take,
    String,
    isSmall ? () => true : undefined,
  )) {
    const tables = names.filter((_, at) => value && before && value[at] !== before[at]);
    if (tables.length > 0) yield { step, tables };
    before = value ?? before;
  }
}
