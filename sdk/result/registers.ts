// Each entry point hands out registers to the resources that it uses, so two may not agree.

import { describeRegisters } from '../tables/words.ts';
import type { CompiledEntry } from './entries.ts';

/** An implicit binding that has several registers, or a register that an implicit binding shares with another resource. */
export interface RegisterDifference {
  uses: RegisterUse[];
  /** Such as `Fog is t0 in VS; t1 in PS.` or `u0 is Near in A; Far in B.` */
  text: string;
}

export interface RegisterUse {
  entry: string;
  name: string;
  /** Such as `u0` or `t2–5, space 1`. */
  registers: string;
  implicit: boolean;
}

function groupBy(uses: RegisterUse[], field: 'name' | 'registers'): [string, RegisterUse[]][] {
  const groups = new Map<string, RegisterUse[]>();
  for (const use of uses) groups.set(use[field], [...(groups.get(use[field]) ?? []), use]);
  return [...groups];
}

function disagreements(
  all: RegisterUse[],
  same: 'name' | 'registers',
  other: 'name' | 'registers',
): RegisterDifference[] {
  return groupBy(all, same).flatMap(([subject, uses]) => {
    const entriesOf = (some: RegisterUse[]): string => some.map(({ entry }) => entry).join(', ');
    const ways = groupBy(uses, other);
    // Two namespaces may each have a resource of one name, and then every entry point has both.
    const differs = new Set(ways.map(([, some]) => entriesOf(some))).size > 1;
    if (!differs || !uses.some(({ implicit }) => implicit)) return [];
    const parts = ways.map(([value, some]) => `${value} in ${entriesOf(some)}`);
    return { uses, text: `${subject} is ${parts.join('; ')}.` };
  });
}

export function registerDifferences(entries: CompiledEntry[]): RegisterDifference[] {
  const uses = entries.flatMap(({ entry, trace }) =>
    trace.bindings
      .filter(({ register }) => register !== null)
      .map((binding) => ({
        entry: entry.name,
        name: binding.name,
        registers: describeRegisters(binding),
        implicit: binding.implicit,
      })),
  );
  const moving = disagreements(uses, 'name', 'registers');
  const told = new Set(moving.flatMap((difference) => difference.uses));
  // A register that changes hands because a resource moves is no news.
  const shared = disagreements(uses, 'registers', 'name').filter(
    (difference) => !difference.uses.some((use) => told.has(use)),
  );
  return [...moving, ...shared];
}
