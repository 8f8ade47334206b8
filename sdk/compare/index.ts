// Compares two runs: their steps side by side, where they part, and how their tables differ.

import type { Run } from '../core/run.ts';
import { hasIR } from '../tables/inspect.ts';
import { alignSteps, type StepPair } from './align.ts';
import { compareTables, type TableDifference } from './tables.ts';

export { alignSteps, compareTables, type StepPair, type TableDifference };

export interface Comparison {
  /** Both runs fail alike, or give the same program, however they came to it. */
  same: boolean;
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

/** Without the two lines that name the file. */
function textAt(run: Run, step: number): string {
  return run.ir(step).replace(/^(; ModuleID = .*\n)?(source_filename = .*\n)?\n*/, '');
}

/** A container begins with its magic number and its hash, which stock LLVM leaves empty. */
const containerHeader = 20;

function endAlike(a: Run, b: Run): boolean {
  if (a.trace.status !== b.trace.status) return false;
  if (a.trace.status !== 'ok') return failAlike(a, b);
  const [left, right] = [a, b].map(({ container }) => container?.subarray(containerHeader));
  if (left && right)
    return left.length === right.length && left.every((byte, at) => byte === right[at]);
  return textAt(a, a.trace.steps.length - 1) === textAt(b, b.trace.steps.length - 1);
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
    if (textAt(a, atA) !== textAt(b, atB)) return index;
    compared = true;
  }
  return null;
}

export function compareRuns(a: Run, b: Run): Comparison {
  const ids = (run: Run): string[] => run.trace.steps.map(({ id }) => id);
  const steps = alignSteps(ids(a), ids(b));
  const madeIR = { a: hasIR(a, a.trace.steps.length - 1), b: hasIR(b, b.trace.steps.length - 1) };
  return {
    same: endAlike(a, b),
    steps,
    parting: findParting(a, b, steps),
    madeIR,
    tables: compareTables(a.trace, b.trace),
  };
}
