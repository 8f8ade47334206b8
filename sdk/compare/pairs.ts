// Decides which steps of two runs stand side by side.

import { areOfDXC, milestonesOf } from '../core/milestones.ts';
import type { Run } from '../core/run.ts';
import { alignSteps, type StepPair } from './align.ts';

/** Whether the two did not come from one compiler by one road, so that their steps and spelling may differ. */
export function areMixed({ trace: a }: Run, { trace: b }: Run): boolean {
  return a.compiler?.version !== b.compiler?.version || a.options?.language !== b.options?.language;
}

/** A log has a back-end pass once for each function, and only after the last is the module done. */
function keysOf({ trace: { steps } }: Run): string[] {
  const later = new Map<string, number>();
  return steps
    .toReversed()
    .map(({ id, pass, stage }) => {
      if (stage !== 'backend') return id;
      later.set(pass, (later.get(pass) ?? 0) + 1);
      return `backend ${pass} ${later.get(pass)}`;
    })
    .reverse();
}

/** The last step of each milestone, in the order of the second run. Those that only the first has keep their neighbours. */
function pairMilestones(a: Run, b: Run): StepPair[] {
  const [left, right] = [milestonesOf(a.trace.steps), milestonesOf(b.trace.steps)];
  const pairs: StepPair[] = right.map(({ id, last, title }) => ({
    a: left.find((one) => one.id === id)?.last ?? null,
    b: last,
    milestone: title,
  }));
  for (const { first, last, title } of left) {
    if (pairs.some((pair) => pair.a === last)) continue;
    const place = pairs.findIndex((pair) => pair.a === first - 1) + 1;
    pairs.splice(place, 0, { a: last, b: null, milestone: title });
  }
  return pairs;
}

export function pairSteps(a: Run, b: Run): StepPair[] {
  if (areOfDXC(a.trace.steps) !== areOfDXC(b.trace.steps)) return pairMilestones(a, b);
  const ids = (run: Run): string[] => run.trace.steps.map(({ id }) => id);
  return areMixed(a, b) ? alignSteps(keysOf(a), keysOf(b)) : alignSteps(ids(a), ids(b));
}
