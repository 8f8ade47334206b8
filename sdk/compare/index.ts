// Compares two runs: their steps side by side, where they part, and how their tables differ.

import type { Run } from '../core/run.ts';
import { alignSteps, type StepPair } from './align.ts';
import { compareTables, type TableDifference } from './tables.ts';

export { alignSteps, compareTables, type StepPair, type TableDifference };

export interface Comparison {
  steps: StepPair[];
  /** The index in `steps` of the first after which the texts differ, or that fails in one run only. */
  parting: number | null;
  /** At the end of the runs. */
  tables: TableDifference[];
}

function findParting(a: Run, b: Run, steps: StepPair[]): number | null {
  let [atA, atB] = [-1, -1];
  let compared = false;
  for (const [index, pair] of steps.entries()) {
    const [left, right] = [a.trace.steps[pair.a ?? -1], b.trace.steps[pair.b ?? -1]];
    [atA, atB] = [pair.a ?? atA, pair.b ?? atB];
    if (!left?.failed !== !right?.failed) return index;
    if (compared && !left?.changed && !right?.changed) continue;
    if (a.ir(atA) !== b.ir(atB)) return index;
    compared = true;
  }
  return null;
}

export function compareRuns(a: Run, b: Run): Comparison {
  const ids = (run: Run): string[] => run.trace.steps.map(({ id }) => id);
  const steps = alignSteps(ids(a), ids(b));
  return { steps, parting: findParting(a, b, steps), tables: compareTables(a.trace, b.trace) };
}
