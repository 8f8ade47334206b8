// Follows each error back through the steps, to the one that brought it in (native/validate/Traits.h).

import type { ErrorLead, Finding, ValidationError } from '../../schema/validation.ts';
import type { Run } from '../core/run.ts';
import { changedSteps, firstWhere } from '../core/search.ts';

/** Past this much text read, the errors that remain get no step. */
const mostCharacters = 16_000_000;

export function stepFields(
  { trace }: Run,
  step: number,
  line?: number | null,
): Pick<Finding, 'pass' | 'step' | 'stepLine'> {
  const { id, pass } = trace.steps[step] ?? {};
  return id === undefined ? {} : { pass, step: id, ...(line && { stepLine: line }) };
}

/** Gives each error its `pass`, `step` and `stepLine`, unless the input already had its cause. */
export async function blame(
  run: Run,
  suspects: [ValidationError, ErrorLead][],
  signal: AbortSignal,
): Promise<void> {
  const { steps, options } = run.trace;
  const traits = [...new Set(suspects.flatMap(([, { trait }]) => trait ?? []))];
  const answers = new Map<number, Map<string, number | null>>();
  let characters = 0;

  /** Null if the step lacks the trait, and undefined if that is not known. */
  const lineOf = async (step: number, trait = ''): Promise<number | null | undefined> => {
    if (trait && !answers.has(step) && characters < mostCharacters) {
      const files = await run.snapshot('step', step, true, signal);
      characters += Object.values(files).reduce((sum, { length }) => sum + length, 0);
      const result = await run.engine.attempt('find-traits', { traits }, { files, signal });
      const lines = result.status === 'ok' ? result.value : [];
      answers.set(step, new Map(lines.map((line, i) => [traits[i] as string, line])));
    }
    return answers.get(step)?.get(trait);
  };

  const findStep = async ({ trait, since }: ErrorLead): Promise<number | undefined> => {
    const first = steps.findIndex(({ pass }) => pass === since);
    if (!trait) return first;
    const earlier = changedSteps(run, first, steps.length);
    if (first < 0 && options?.language !== 'hlsl') earlier.unshift(-1);
    const has = async (step: number): Promise<boolean> => (await lineOf(step, trait)) !== null;
    // What the last text lacks came in when it was written as bitcode.
    if (!(await has(earlier.at(-1) ?? steps.length - 1))) return run.indexOf('dxil-embed');
    // The back end often takes a thing out and puts it in again, so it is not bisected.
    while (earlier.length > 1 && steps[earlier.at(-1) as number]?.stage === 'backend') {
      if (!(await has(earlier.at(-2) as number))) return earlier.at(-1);
      earlier.pop();
    }
    const step = await firstWhere(earlier, has);
    return characters < mostCharacters ? step : undefined;
  };

  for (const [error, lead] of suspects) {
    const step = await findStep(lead);
    if (step !== undefined && step >= 0) {
      Object.assign(error, stepFields(run, step, await lineOf(step, lead.trait)));
    }
  }
}
