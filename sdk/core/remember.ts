// The latest answers to questions about a run.

import type { Run } from './run.ts';
import { SharedWork } from './shared.ts';

// Enough for every step that a story looks at.
const answersKept = 96;
const answers = new WeakMap<Run, Map<string, SharedWork<unknown>>>();

/** `find` gets a signal of its own, since other callers may wait for the same answer. */
export function remember<Value>(
  run: Run,
  key: string,
  signal: AbortSignal | undefined,
  find: (shared: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const known = answers.get(run) ?? new Map<string, SharedWork<unknown>>();
  answers.set(run, known);
  const answer = known.get(key) ?? new SharedWork(find);
  known.delete(key);
  known.set(key, answer);
  for (const oldest of known.keys()) {
    if (known.size <= answersKept) break;
    known.delete(oldest);
  }
  return answer.result(signal) as Promise<Value>;
}
