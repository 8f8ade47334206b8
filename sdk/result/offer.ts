// Writes a root signature that fits some stages: a root CBV for each cbuffer while there is room, and tables for the rest.

import type { ResourceClass } from '../../schema/bindings.ts';
import { registerLetters } from '../tables/words.ts';
import type { CompiledEntry } from './entries.ts';
import { neededFlags } from './root.ts';

interface Range {
  class: ResourceClass;
  space: number;
  register: number;
  /** One past the last register. */
  end: number;
  /** Undefined if every stage sees it. */
  stage?: string;
}

const maxWords = 64;

/** A resource that several stages have in one place is visible to all, unless another of theirs lies there too. */
function rangesOf(stages: CompiledEntry[]): Range[] {
  const all = stages.flatMap(({ entry, trace }) =>
    trace.bindings.flatMap(({ name, class: kind, space, register, count }) => {
      if (register === null) return [];
      const key = JSON.stringify([name, kind, space, register, count]);
      const stage = entry.stage === 'compute' ? undefined : entry.stage;
      return { key, class: kind, space, register, end: register + (count ?? Infinity), stage };
    }),
  );
  const ranges = all.flatMap((range): Range[] => {
    const rivals = all.filter(
      (other) =>
        other.class === range.class &&
        other.space === range.space &&
        other.register < range.end &&
        range.register < other.end,
    );
    if (rivals.length === 1 || rivals.some(({ key }) => key !== range.key)) return [range];
    return rivals[0] === range ? [{ ...range, stage: undefined }] : [];
  });
  return ranges.sort(
    (a, b) => a.class.localeCompare(b.class) || a.space - b.space || a.register - b.register,
  );
}

function spell({ class: kind, space, register, end }: Range, ...more: string[]): string {
  const count = end === Infinity ? 'unbounded' : end - register;
  const settings = [
    registerLetters[kind] + register,
    ...(count === 1 ? [] : [`numDescriptors = ${count}`]),
    ...(space === 0 ? [] : [`space = ${space}`]),
    ...more,
  ];
  return `${kind === 'CBuffer' ? 'CBV' : kind}(${settings.join(', ')})`;
}

const visibility = ({ stage }: Range): string[] =>
  stage ? [`visibility = SHADER_VISIBILITY_${stage.toUpperCase()}`] : [];

/** Samplers have a heap of their own, and nothing can follow an unbounded range. */
function tablesOf(ranges: Range[]): string[] {
  const tables = new Map<unknown, Range[]>();
  for (const range of ranges) {
    const key = range.end === Infinity ? range : `${range.stage} ${range.class === 'Sampler'}`;
    const table = tables.get(key) ?? [];
    const last = table.at(-1);
    if (last?.class === range.class && last.space === range.space && last.end === range.register)
      last.end = range.end;
    else tables.set(key, [...table, { ...range }]);
  }
  return [...tables.values()].map(
    (table) =>
      `DescriptorTable(${[...table.map((range) => spell(range)), ...visibility(table[0]!)].join(', ')})`,
  );
}

/** The elements of the root signature, which commas join. */
export function offerRoot(stages: CompiledEntry[]): string[] {
  const ranges = rangesOf(stages);
  const flags = new Set(stages.flatMap(neededFlags).map(({ spelling }) => spelling));
  const room = Math.max(0, maxWords - tablesOf(ranges).length) >> 1;
  const direct = ranges
    .filter(({ class: kind, register, end }) => kind === 'CBuffer' && end === register + 1)
    .slice(0, room);
  return [
    `RootFlags(${[...flags].join(' | ') || 0})`,
    ...direct.map((range) => spell(range, ...visibility(range))),
    ...tablesOf(ranges.filter((range) => !direct.includes(range))),
  ];
}
