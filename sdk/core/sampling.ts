// Finds the steps at which something changes, without a look at every step.

import type { Run } from './run.ts';
import type { Step } from './trace.ts';

export interface Sample<Value> {
  /** An index into the Trace's steps; -1 is the input. */
  step: number;
  value: Value;
}

/** A resource can come and go between two steps that lack it, so the first IR is one of these. */
function isLandmark({ resource, stage }: Step): boolean {
  return Boolean(resource) || stage === 'frontend' || stage === 'upgrade';
}

/** A guess at how likely a step is to matter. */
function weightOf({ added, removed, unused }: Step): number {
  return unused ? 1 : 10 * (added + removed);
}

/**
 * Looks at the resource passes, and halves each stretch between them while its two ends differ. So two
 * neighbours among the samples are either alike, or have no other change of the text between them.
 */
export async function* sampleSteps<Value>(
  { trace: { steps } }: Run,
  take: (step: number) => Promise<Value>,
  summarize: (value: Value) => string,
  alwaysAt: (step: Step) => boolean = isLandmark,
): AsyncGenerator<Sample<Value>> {
  const changed = [-1, ...steps.flatMap((step, index) => (step.changed ? [index] : []))];
  let sum = 0;
  const sums = changed.map((step) => (sum += steps[step] ? weightOf(steps[step]) : 0));
  /** Strictly between the two, with half of their weight on each side. */
  const middle = (from: number, to: number): number => {
    const half = ((sums[from] ?? 0) + (sums[to] ?? 0)) / 2;
    while (++from < to - 1) if ((sums[from] ?? 0) + (sums[from + 1] ?? 0) >= 2 * half) break;
    return from;
  };
  const at = async (
    position: number,
  ): Promise<Sample<Value> & { position: number; gist: string }> => {
    const step = changed[position] ?? -1;
    const value = await take(step);
    return { step, value, position, gist: summarize(value) };
  };
  const isWanted = (position: number): boolean => {
    const step = steps[changed[position] ?? -1];
    return step === undefined || alwaysAt(step);
  };

  let known = await at(0);
  yield known;
  for (let position = 1; position < changed.length; position++) {
    if (!isWanted(position) && !isWanted(position + 1)) continue;
    const ahead = [await at(position)];
    for (let next; (next = ahead.at(-1));) {
      if (next.gist !== known.gist && next.position - known.position > 1) {
        ahead.push(await at(middle(known.position, next.position)));
      } else {
        yield (known = next);
        ahead.pop();
      }
    }
  }
}
