// Keeps a miscompile. A cut may leave a variable unset or an index out of bounds, and then no pass is to blame.

import { unlessRefused } from '../core/refusal.ts';
import type { Run } from '../core/run.ts';
import {
  execute,
  firstStep,
  givenInputs,
  madeUpInputs,
  type RunSettings,
} from '../execute/execute.ts';
import { firstIROf, hasFinished } from '../execute/look.ts';
import { attemptStep, findMiscompile, patience } from '../execute/miscompile.ts';
import type { Execution } from '../../schema/execution.ts';
import type { Goal, Judge } from './goal.ts';

function doubtsOf({ notes, buffers }: Execution): string[] {
  return [
    ...notes.map(({ message }) => message.replace(/\d+/g, '')),
    ...buffers.filter((buffer) => buffer.undefined.length > 0).map(({ name }) => name),
  ];
}

/** Most candidates are told from two quiet runs, at a fraction of the cost of one with steps. */
async function endsAgree(quiet: Run, settings: RunSettings): Promise<boolean> {
  const first = await unlessRefused(firstIROf(quiet, settings.signal));
  if (first?.trace.status !== 'ok') return false;
  const inputs =
    settings.inputs ??
    givenInputs(quiet) ??
    (await madeUpInputs(quiet.engine, first.trace.output, quiet.trace.output, settings.signal));
  const [before, after] = await Promise.all(
    [first, quiet].map((run) =>
      attemptStep(run, run.trace.steps.length - 1, { ...settings, inputs }),
    ),
  );
  return hasFinished(before!) && hasFinished(after!) && before.digest === after.digest;
}

/** Without inputs, each candidate gets those that are made up for it, so the result needs none either. */
export async function miscompileGoal(
  run: Run,
  given: RunSettings,
): Promise<{ goal: Goal; judge: Judge } | undefined> {
  const { signal } = given;
  const culprit = (await unlessRefused(findMiscompile(run, given)))?.culprit;
  if (!culprit) return undefined;
  const right = await unlessRefused(execute(run, firstStep(run), given));
  const known = right ? doubtsOf(right) : [];
  // A cut may also leave a loop without its end.
  const settings = { ...given, budget: given.budget ?? (right && patience(right)) };
  // A later fault may hide the first.
  const screens = !(await endsAgree(run, settings));

  const keeps = async (quiet: Run): Promise<boolean> => {
    if (quiet.trace.status !== run.trace.status || quiet.extended !== run.extended) return false;
    if (screens && (await endsAgree(quiet, settings))) return false;
    const stepped = await run.engine.compile(quiet.request, { lines: false, signal });
    if (right) {
      const first = await execute(stepped, firstStep(stepped), settings);
      if (first.status !== right.status) return false;
      if (doubtsOf(first).some((doubt) => !known.includes(doubt))) return false;
    }
    const found = (await findMiscompile(stepped, settings)).culprit;
    return found?.pass === culprit.pass && found.cause === culprit.cause;
  };
  return { goal: { kind: 'miscompile', pass: culprit.pass }, judge: keeps };
}
