// What a link keeps about running its shader.

import { waveSizes } from './execute.ts';
import type { Triple } from './types.ts';

export interface SavedSettings {
  /** Absent until the user edits them. */
  inputs?: string;
  waveSize?: number;
  thread?: Triple;
}

export function isThreadId(value: unknown): value is Triple {
  return (
    Array.isArray(value) &&
    value.length === 3 &&
    value.every((axis) => Number.isInteger(axis) && axis >= 0 && axis < 2 ** 32)
  );
}

/** A link may come from anyone, so whatever has the wrong shape is left out. */
export function readSavedSettings(extra: unknown): SavedSettings {
  const { inputs, waveSize, thread } = (extra ?? {}) as Record<string, unknown>;
  return {
    inputs: typeof inputs === 'string' ? inputs : undefined,
    waveSize: waveSizes.find((size) => size === waveSize),
    thread: isThreadId(thread) ? thread : undefined,
  };
}
