// The lines of one step that have to do with each resource.

import type { SourcePlace } from '../../schema/places.ts';
import type { Role, Use, UsedResource } from '../../schema/uses.ts';
import type { Run } from '../core/run.ts';
import { askAboutStep } from './ask.ts';

export function resourceUses(
  run: Run,
  step: number,
  signal?: AbortSignal,
): Promise<UsedResource[]> {
  return askAboutStep(run, 'resource-uses', step, { located: true, signal });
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
