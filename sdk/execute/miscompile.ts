// Runs every step that changed the IR, to find the first that changed the answer.

import type { Execution, ValueDifference } from '../../schema/execution.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';
import type { Run } from '../core/run.ts';
import { execute, firstStep, inputsOf, shaderCall, type RunSettings } from './execute.ts';

interface StepName {
  step: number;
  pass: string;
}

/** The step before ran to its end, and this one does not. */
interface Failure {
  cause: 'failure';
  message: string;
}

/** How a step's results differ from those of the last step before it that could be run. */
export type Difference = StepName & (ValueDifference | Failure);

export interface MiscompileSearch {
  /** The first step whose results are wrong. The search ends there. */
  culprit: Difference | null;
  /** The steps before it whose results differ as they may. */
  differences: Difference[];
  /** How many steps were run, and those that could not be. */
  ran: number;
  skipped: (StepName & { reason: string })[];
  /** Why the compilation did not finish, if it did not. What would have followed is unknown. */
  unfinished: string | null;
}

export interface SearchOptions extends RunSettings {
  onProgress?: (done: number, total: number) => void;
}

interface Baseline {
  step: number;
  execution: Execution;
}

/** No pass makes a shader this much slower, so one that takes longer is taken not to end. */
export function patience({ instructions }: Execution): number {
  return 100 * instructions + 5e6;
}

// Keeps a step that never ends within the time limit.
const largestPatience = 300e6;

/** A step's run, or why there is none. */
export async function attemptStep(
  run: Run,
  step: number,
  settings: RunSettings,
): Promise<Execution | CommandError> {
  return execute(run, step, { ...settings, maxValues: 0 }).catch((error: unknown) => {
    if (error instanceof CommandError) return error;
    throw error;
  });
}

/** The two may be of different runs of one shader. The second's gives the registers. */
export async function compareSteps(
  [earlier, before]: [Run, number],
  [run, after]: [Run, number],
  settings: RunSettings,
): Promise<ValueDifference | null> {
  const { signal } = settings;
  const { request, files } = await shaderCall(run, settings);
  const texts = { 'before.ll': earlier.ir(before), 'after.ll': run.ir(after) };
  // It runs each of the two several times.
  const timeLimit = 300;
  return (settings.engine ?? run.engine).call('compareResults', request, {
    files: { ...files, ...texts },
    signal,
    timeLimit,
  });
}

function whyUnfinished({ trace: { status, failure, diagnostics } }: Run): string | null {
  if (status === 'ok') return null;
  const { pass, message } = failure ?? diagnostics.find((d) => d.severity === 'error') ?? {};
  return `${pass ?? 'the run'} failed: ${message}`;
}

/** Rejects with a CommandError if no step at all can be run. */
export async function findMiscompile(
  run: Run,
  options: SearchOptions = {},
): Promise<MiscompileSearch> {
  const settings = {
    ...options,
    inputs: options.inputs ?? (await inputsOf(run, options.signal, options)),
  };
  const first = firstStep(run);
  const changed = run.trace.steps.flatMap(({ changed, failed }, index) =>
    changed && !failed && index > first ? [index] : [],
  );
  const search: MiscompileSearch = {
    culprit: null,
    differences: [],
    ran: 0,
    skipped: [],
    unfinished: whyUnfinished(run),
  };
  let last: Baseline | undefined;

  for (const [done, step] of [first, ...changed].entries()) {
    options.onProgress?.(done, changed.length + 1);
    const name = { step, pass: run.trace.steps[step]?.pass ?? 'input' };
    const allowed = last && !options.budget ? patience(last.execution) : Infinity;
    const budget = allowed <= largestPatience ? allowed : options.budget;
    const execution = await attemptStep(run, step, { ...settings, budget });

    if (execution instanceof CommandError || execution.status !== 'ok') {
      const endless = execution.status === 'limit' && budget === allowed;
      const broken =
        !(execution instanceof CommandError) && (execution.status === 'error' || endless);
      if (broken && last && !last.execution.branchedOnUndefined) {
        const message = endless ? 'the shader does not end' : execution.message;
        return { ...search, culprit: { ...name, cause: 'failure', message } };
      }
      // Every step would take as long to say the same.
      if (!last && execution.status === 'limit') throw new CommandError('limit', execution.message);
      search.skipped.push({ ...name, reason: execution.message });
      continue;
    }
    search.ran++;
    if (last && last.execution.digest !== execution.digest) {
      const found = await compareSteps([run, last.step], [run, step], settings);
      if (found?.cause === 'wrong') return { ...search, culprit: { ...name, ...found } };
      if (found) search.differences.push({ ...name, ...found });
    }
    last = { step, execution };
  }
  if (!last) throw new CommandError('error', search.skipped[0]?.reason ?? 'there is no IR to run');
  return search;
}

const excuses = {
  wrong: '',
  rounding: ' Fast-math allows this.',
  undefined: ' It depends on an undefined value, so either is right.',
  race: ' It depends on a race between threads, so either is right.',
};

/** A sentence or two that follow the name of the pass. */
export function describeDifference(difference: Difference): string {
  if (difference.cause === 'failure') return `breaks the shader: ${difference.message}.`;
  const { buffer, element, before, after, cause, where } = difference;
  const what = where ?? (element === null ? `the counter of ${buffer}` : `${buffer}[${element}]`);
  return `changes ${what} from ${before} to ${after}.${excuses[cause]}`;
}

/** Why a search that found no culprit does not clear the run; undefined if it does. */
export function describeDoubt({ ran, unfinished }: MiscompileSearch): string | undefined {
  if (unfinished !== null) return `The search could not be finished, because ${unfinished}`;
  return ran < 2 ? 'Only one step could be run, so nothing was compared.' : undefined;
}
