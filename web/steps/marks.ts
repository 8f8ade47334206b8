// The steps at which a table changed. They are worked out after the run, and fill in as they are found.

import { effect, signal } from '@preact/signals';
import { changedTables, type Run } from '../../sdk/browser.ts';
import { opened, run, running } from '../state/index.ts';

// Leaves the engine to the selected step's tables first, and to the next run while the user types.
const startAfterMs = 250;

/** By step id, so that the marks of the last run stay in place until those of this one are known. */
export const tableMarks = signal(new Map<string, string[]>());

async function findMarks(current: Run, signal: AbortSignal): Promise<void> {
  const found = new Map<string, string[]>();
  for await (const { step, tables } of changedTables(current, signal)) {
    found.set(current.trace.steps[step]?.id ?? '', tables);
    if (!signal.aborted) tableMarks.value = new Map([...tableMarks.peek(), ...found]);
  }
  if (!signal.aborted) tableMarks.value = found;
}

effect(() => {
  if (opened.value) tableMarks.value = new Map();
});

effect(() => {
  const current = run.value;
  if (!current || running.value) return;
  const controller = new AbortController();
  const start = (): void => {
    findMarks(current, controller.signal).catch(() => {
      if (!controller.signal.aborted) tableMarks.value = new Map();
    });
  };
  const timer = setTimeout(start, startAfterMs);
  return () => {
    clearTimeout(timer);
    controller.abort();
  };
});
