// What an early step has and the result has not. It is no fault of the shader, and asks nothing of the device.

import type { Binding } from '../../schema/bindings.ts';
import type { Tables } from '../../schema/tables.ts';
import type { Run } from '../core/run.ts';
import { unplacedTables } from './inspect.ts';

/** A row of one step's tables. `index` counts in `bindings`, `heap` or `flags.set`. */
export interface TableRow {
  table: 'bindings' | 'heap' | 'flags';
  index: number;
  name: string;
}

export interface Removal extends TableRow {
  step: number;
  pass: string;
}

/** A binding may gain a register later, lose its name, or turn from a cbuffer into the tbuffer that it is. */
function keysOf(binding: Binding, placed: boolean): [named: string, unnamed: string] {
  const { name, space, register, kind, count } = binding;
  const place = placed ? `${space} ${register}` : '';
  return [`${name} ${place}`, `${binding.class} ${place || `${space} ${kind} ${count}`}`];
}

/** Whether a binding of an earlier step is among `later`. */
function among(later: Binding[]): (earlier: Binding) => boolean {
  const keys = new Set(
    later.flatMap((binding) =>
      (binding.implicit ? [true, false] : [true]).map(
        (placed) => keysOf(binding, placed)[binding.name ? 0 : 1],
      ),
    ),
  );
  return (earlier) => keysOf(earlier, earlier.register !== null).some((key) => keys.has(key));
}

function rowsMissing(tables: Tables, later: Tables): TableRow[] {
  const named = (rows: { name: string }[] = []): ((row: { name: string }) => boolean) => {
    const names = new Set(rows.map(({ name }) => name));
    return ({ name }) => names.has(name) || names.has('');
  };
  const missing = <Row extends { name: string }>(
    table: TableRow['table'],
    rows: Row[],
    lasts: (row: Row) => boolean,
  ): TableRow[] =>
    rows.flatMap((row, index) => (lasts(row) ? [] : [{ table, index, name: row.name }]));
  return [
    ...missing('bindings', tables.bindings, among(later.bindings)),
    ...missing('heap', tables.heap ?? [], named(later.heap)),
    ...missing('flags', tables.flags.set, named(later.flags.set)),
  ];
}

function resultOf({ trace }: Run): Tables | undefined {
  return trace.status === 'limit' || trace.tablesNote !== undefined ? undefined : trace;
}

/** The rows of a step's tables that the end of the run lacks. None, if the tables of the end are not known. */
export function rowsRemovedLater(run: Run, tables: Tables): TableRow[] {
  return rowsMissing(tables, resultOf(run) ?? tables);
}

/** A step's root signatures, with only the faults that they still have at the end of the run. */
export function withLastingFaults(run: Run, tables: Tables): Tables['rootSignatures'] {
  const { rootSignatures, bindings } = resultOf(run) ?? tables;
  return tables.rootSignatures.map((root) => {
    const last = rootSignatures.find(({ entry }) => entry === root.entry);
    if (!last) return root;
    const lacks = among(last.unmatched.flatMap((index) => bindings[index] ?? []));
    const missingFlags = root.missingFlags?.filter((flag) => last.missingFlags?.includes(flag));
    return {
      ...root,
      unmatched: root.unmatched.filter((index) => lacks(tables.bindings[index] as Binding)),
      missingFlags: missingFlags?.length ? missingFlags : undefined,
    };
  });
}

/** Those rows of a step's tables, each with the step that removes it. */
export async function removedLater(
  run: Run,
  step: number,
  signal?: AbortSignal,
): Promise<Removal[]> {
  const { steps } = run.trace;
  const tables = await unplacedTables(run, step, signal);
  const keyOf = ({ table, index }: TableRow): string => `${table} ${index}`;

  // The last of `suspects` lacks the rows. The whole run is halved, so that every step asks about the same others.
  const blame = async (rows: TableRow[], suspects: number[]): Promise<Removal[]> => {
    if (rows.length === 0) return [];
    const half = suspects.length >> 1;
    const middle = suspects[half - 1];
    if (middle === undefined) {
      const [culprit = step] = suspects;
      return rows.map((row) => ({ ...row, step: culprit, pass: steps[culprit]?.pass ?? '' }));
    }
    const later = middle > step ? await unplacedTables(run, middle, signal) : tables;
    if (later !== tables && later.tablesNote !== undefined)
      return blame(rows, suspects.toSpliced(half - 1, 1));
    const gone = new Set(rowsMissing(tables, later).map(keyOf));
    return [
      ...(await blame(
        rows.filter((row) => gone.has(keyOf(row))),
        suspects.slice(0, half),
      )),
      ...(await blame(
        rows.filter((row) => !gone.has(keyOf(row))),
        suspects.slice(half),
      )),
    ];
  };
  return blame(
    rowsRemovedLater(run, tables),
    steps.flatMap(({ changed }, index) => (changed ? [index] : [])),
  );
}
