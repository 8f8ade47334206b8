// The differences between two sets of tables.

import type { Binding } from '../../schema/bindings.ts';
import type { HeapAccess } from '../../schema/heap.ts';
import type { Tables } from '../../schema/tables.ts';
import { describeKind } from '../tables/words.ts';

export interface TableDifference {
  table: 'bindings' | 'cbuffers' | 'flags';
  name: string;
  /** The row on each side, in words; null where that side lacks it. */
  a: string | null;
  b: string | null;
}

const registerLetters = { SRV: 't', UAV: 'u', CBuffer: 'b', Sampler: 's' };

function describeBinding(binding: Binding): string {
  const { kind, format, register, space, count } = binding;
  return [
    format === null ? kind : `${kind}<${format}>`,
    `${registerLetters[binding.class]}${register ?? '?'}`,
    `space${space}`,
    count !== 1 && `count ${count ?? 'unbounded'}`,
    binding.counter && 'counter',
    binding.implicit && 'implicit',
  ]
    .filter(Boolean)
    .join(', ');
}

function describeHeapAccess(access: HeapAccess): string {
  const { heap, index, nonUniform } = access;
  return `${describeKind(access)}, ${heap}[${index ?? '…'}]${nonUniform ? ', non-uniform' : ''}`;
}

function rowsOf(tables: Tables, table: TableDifference['table']): [string, string][] {
  if (table === 'bindings') {
    return [
      ...tables.bindings.map((row): [string, string] => [row.name, describeBinding(row)]),
      ...(tables.heap ?? []).map((row): [string, string] => [row.name, describeHeapAccess(row)]),
    ];
  }
  if (table === 'flags') return tables.flags.set.map(({ name }) => [name, 'set']);
  return tables.cbuffers.flatMap(({ name, size, members }): [string, string][] => [
    [name, `${size} bytes`],
    ...members.map((member): [string, string] => [
      `${name}.${member.name}`,
      `${member.size} bytes at ${member.offset}`,
    ]),
  ]);
}

/** Resources in IR may lack a name or share one, so repeats are numbered. */
function byName(rows: [string, string][]): Map<string, string> {
  const counts = new Map<string, number>();
  return new Map(
    rows.map(([name, text]) => {
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      return [count === 1 ? name : `${name} (${count})`, text];
    }),
  );
}

export function compareTables(a: Tables, b: Tables): TableDifference[] {
  return (['bindings', 'cbuffers', 'flags'] as const).flatMap((table) => {
    const [left, right] = [byName(rowsOf(a, table)), byName(rowsOf(b, table))];
    return [...new Set([...left.keys(), ...right.keys()])]
      .map((name) => ({ table, name, a: left.get(name) ?? null, b: right.get(name) ?? null }))
      .filter((row) => row.a !== row.b);
  });
}
