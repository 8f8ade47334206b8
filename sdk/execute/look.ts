// A quick look for a miscompile: the first IR against the last, and the steps between only if they differ.

import type { Execution } from '../../schema/execution.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';
import { unlessFailed } from '../core/refusal.ts';
import type { Run } from '../core/run.ts';
import { firstStep, inputsOf, type RunSettings } from './execute.ts';
import { attemptStep, compareSteps, findMiscompile, type Difference } from './miscompile.ts';

/** Where the stage is not known, the interpreter says whether there is a compute shader. */
export function mayCompute({ trace: { steps, options } }: Run): boolean {
  const profile = options?.profile;
  return steps.length > 0 && (!profile || /^(cs|lib)_/.test(profile));
}

export function hasFinished(result: Execution | CommandError): result is Execution {
  return !(result instanceof CommandError) && result.status === 'ok';
}

async function look(run: Run, options: RunSettings): Promise<Difference | null> {
  const [start, end] = [firstStep(run), run.trace.steps.length - 1];
  const settings = { ...options, inputs: options.inputs ?? (await inputsOf(run, options.signal)) };
  const first = await attemptStep(run, start, settings);
  if (!hasFinished(first) || first.notes.length > 0) return null;
  const last = await attemptStep(run, end, settings);
  if (last instanceof CommandError || last.digest === first.digest) return null;
  const isWrong =
    last.status === 'ok'
      ? (await compareSteps([run, start], [run, end], settings))?.cause === 'wrong'
      : last.status === 'error';
  return isWrong ? (await findMiscompile(run, settings)).culprit : null;
}

/**
 * The step that makes the result wrong, if that is beyond doubt. It is null for a shader that cannot be
 * run within the budget, or that races or strays out of bounds on these inputs.
 */
export async function lookForMiscompile(
  run: Run,
  options: RunSettings = {},
): Promise<Difference | null> {
  if (run.trace.status !== 'ok' || !mayCompute(run)) return null;
  return (await unlessFailed(look(run, options))) ?? null;
}

/** A run of Clang alone, without its steps, for the first IR of a quiet run. */
export function firstIROf(run: Run, signal?: AbortSignal): Promise<Run> {
  const args = [...(run.request.args ?? []), '--passes=', ...(run.extended ? ['--repair'] : [])];
  return run.engine.compile({ ...run.request, args }, { quiet: true, signal });
}
