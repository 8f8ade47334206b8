// What the selected step's tables have that a later pass removes.

import { computed } from '@preact/signals';
import { removedLater, rowsRemovedLater, type Removal, type TableRow } from '../../sdk/browser.ts';
import { query } from './query.ts';
import { stepTables } from './step.ts';

/** The pass takes a moment longer to find than the row. */
export type RemovedRow = TableRow & Partial<Removal>;

const shown = computed(() => stepTables.value.value);

const blamed = query((signal) => {
  const tables = shown.value;
  return tables && removedLater(tables.run, tables.step, signal).then((rows) => ({ tables, rows }));
});

const removals = computed(() => {
  const [tables, found] = [shown.value, blamed.value.value];
  const rows: RemovedRow[] = !tables
    ? []
    : found?.tables === tables
      ? found.rows
      : rowsRemovedLater(tables.run, tables.after);
  return new Map(rows.map((row) => [`${row.table} ${row.index}`, row]));
});

export function removalOf(table: TableRow['table'], index = -1): RemovedRow | undefined {
  return removals.value.get(`${table} ${index}`);
}
