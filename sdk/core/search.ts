// Searches the steps of a run.

import type { Run } from './run.ts';

/** The steps from `first` to `last` that changed the IR. In a run of HLSL, those before Clang's change source. */
export function changedSteps(run: Run, first: number, last: number): number[] {
  const { steps, options } = run.trace;
  const start = options?.language === 'hlsl' ? (run.indexOf('clang-codegen') ?? Infinity) : 0;
  return steps.flatMap(({ changed }, step) =>
    changed && step >= Math.max(first, start) && step <= last ? [step] : [],
  );
}

/** The step from which on `holds` is true. It is taken to be true of the last. */
export async function firstWhere(
  steps: number[],
  holds: (step: number) => Promise<boolean>,
): Promise<number> {
  let [low, high] = [0, steps.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (await holds(steps[middle] as number)) high = middle;
    else low = middle + 1;
  }
  return steps[high] as number;
}
