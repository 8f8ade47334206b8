// Questions to the engine whose answers come later, and are dropped once they are stale.

import { effect, signal, type ReadonlySignal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import type { Run } from '../../sdk/browser.ts';

export interface Query<Value> {
  /** While `loading`, this is still the answer to the question before, so that views do not flicker. */
  value: Value | undefined;
  error: string | undefined;
  loading: boolean;
}

/** Returns undefined where there is nothing to ask. Pass `signal` on to the engine. */
export type Ask<Value> = (signal: AbortSignal) => Promise<Value> | undefined;

type Update<Value> = (change: (last: Query<Value>) => Query<Value>) => void;

const unanswered = { value: undefined, error: undefined, loading: true };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** With a long module, lets the page draw a step before the engine takes a core for its question. */
export async function afterDrawing({ trace }: Run, signal: AbortSignal): Promise<void> {
  if (trace.output.length > 20_000) await new Promise((resolve) => setTimeout(resolve, 60));
  signal.throwIfAborted();
}

function start<Value>(ask: Ask<Value>, update: Update<Value>): () => void {
  const controller = new AbortController();
  const settle = (value?: Value, error?: string): void => {
    if (!controller.signal.aborted) update(() => ({ value, error, loading: false }));
  };
  const answer = ask(controller.signal);
  if (answer) {
    update((last) => (last.loading ? last : { ...last, loading: true }));
    answer.then(settle, (error: unknown) => settle(undefined, messageOf(error)));
  } else settle();
  return () => controller.abort();
}

/**
 * Asks again whenever `inputs` change:
 *
 *     const step = stepIndex.value;
 *     const map = useQuery((signal) => registerMap(run, step, signal), [run, step]);
 */
export function useQuery<Value>(ask: Ask<Value>, inputs: unknown[]): Query<Value> {
  const [state, setState] = useState<Query<Value>>(unanswered);
  useEffect(() => start(ask, setState), inputs);
  return state;
}

/** The same outside a component: asks again when a signal changes that `ask` read before its first `await`. */
export function query<Value>(ask: Ask<Value>): ReadonlySignal<Query<Value>> {
  const state = signal<Query<Value>>(unanswered);
  effect(() => start(ask, (change) => (state.value = change(state.peek()))));
  return state;
}
