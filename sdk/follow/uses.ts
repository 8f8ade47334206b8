// The lines of one step that have to do with each resource.

import type { Run } from '../core/run.ts';
import type { Binding } from '../tables/tables.ts';
import { askAboutStep } from './ask.ts';
import type { SourcePlace } from './lines.ts';

export type Role =
  /** Holds the handle, or stands for a cbuffer member. */
  | 'global'
  | 'creation'
  | 'handle-store'
  | 'handle-load'
  /** A call of one of Clang's methods, such as `operator[]`. */
  | 'method'
  /** Gets a pointer to an element. */
  | 'pointer'
  /** Reads or writes through such a pointer, or a cbuffer member. */
  | 'element'
  /** Any other `llvm.dx` call that takes the handle. */
  | 'intrinsic'
  /** A `dx.op` call that takes the handle. */
  | 'op'
  /** Its node in `dx.resources`. */
  | 'record';

export interface Use {
  role: Role;
  irLine: number;
  /** The intrinsic or `dx.op` function, without its overloads. */
  operation?: string;
  source?: SourcePlace;
}

export interface UsedResource extends Binding {
  /** Its name or, without one, its class and register. */
  label: string;
  /** Such as `u2–u4`. */
  registers: string | null;
  /** Its place in the queue for a register, while it has none. */
  order: number;
  uses: Use[];
}

export function resourceUses(run: Run, step: number): Promise<UsedResource[]> {
  return askAboutStep(run, 'resource-uses', step, true);
}

export function usesAs(resource: UsedResource | undefined, ...roles: Role[]): Use[] {
  return resource?.uses.filter((use) => roles.includes(use.role)) ?? [];
}

/** Each source line once, in order. */
export function sourceLines(uses: Use[]): SourcePlace[] {
  const places = uses.flatMap(({ source }) =>
    source ? [{ file: source.file, line: source.line }] : [],
  );
  const unique = new Map(places.map((place) => [`${place.line} ${place.file}`, place]));
  return [...unique.values()].sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line);
}
