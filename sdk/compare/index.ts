// Compares two runs: their steps side by side, where they part, and how their tables differ.

import type { Run } from '../core/run.ts';
import { hasIR } from '../tables/inspect.ts';
import { alignSteps, type StepPair } from './align.ts';
import { compareTables, type TableDifference } from './tables.ts';

export { alignSteps, compareTables, type StepPair, type TableDifference };

export interface Comparison {
  steps: StepPair[];
  /** The index in `steps` of the first after which the texts differ, or at which the runs do not end alike. */
  parting: number | null;
  /** Whether each run got as far as any IR. Without it, there is nothing to be the same. */
  madeIR: { a: boolean; b: boolean };
  /** At the end of the runs. */
  tables: TableDifference[];
}

function failAlike(a: Run, b: Run): boolean {
  const reasons = ({ trace: { failure, diagnostics } }: Run): string =>
    JSON.stringify([
      failure,
      diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message),
    ]);
  return reasons(a) === reasons(b);
}

function findParting(a: Run, b: Run, steps: StepPair[]): number | null {
  let [atA, atB] = [-1, -1];
  let compared = false;
  for (const [index, pair] of steps.entries()) {
    const [left, right] = [a.trace.steps[pair.a ?? -1], b.trace.steps[pair.b ?? -1]];
    [atA, atB] = [pair.a ?? atA, pair.b ?? atB];
    if (!left?.failed !== !right?.failed) return index;
    if (left?.failed && !failAlike(a, b)) return index;
    if (compared && !left?.changed && !right?.changed) continue;
    if (a.ir(atA) !== b.ir(atB)) return index;
    compared = true;
  }
  return null;
}

export function compareRuns(a: Run, b: Run): Comparison {
  const ids = (run: Run): string[] => run.trace.steps.map(({ id }) => id);
  const steps = alignSteps(ids(a), ids(b));
  const madeIR = { a: hasIR(a, a.trace.steps.length - 1), b: hasIR(b, b.trace.steps.length - 1) };
  return {
    steps,
    parting: findParting(a, b, steps),
    madeIR,
    tables: compareTables(a.trace, b.trace),
  };
}
