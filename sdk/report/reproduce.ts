// Finds the command that repeats a run with stock LLVM, by trying candidates in the engine's own tools.

import type { Run } from '../core/run.ts';
import type { Outcome } from '../core/trace.ts';
import { runCommand } from '../lit/index.ts';
import { lastStage, oneStep, wholeRun, wordsOf, type Invocation } from './invocations.ts';

export interface Reproduction extends Invocation {
  /** The command was run, and ended as the run did. */
  confirmed: boolean;
}

/** The first line of the crash or, failing that, of the first error. */
export function keyMessage({ failure, diagnostics }: Outcome): string | undefined {
  const error = diagnostics.find(({ severity }) => severity === 'error');
  return (failure ?? error)?.message.trim().split('\n')[0];
}

async function endsAlike(run: Run, invocation: Invocation, signal?: AbortSignal): Promise<boolean> {
  const { engine, request, trace } = run;
  const call = { timeLimit: request.timeLimit, files: invocation.files, args: ['--no-upgrade'] };
  const ending = await runCommand(engine, call, wordsOf(invocation), signal);
  if (!ending) return false;
  const message = keyMessage(trace)?.replace(/^LLVM ERROR: /, '');
  if (message === undefined) return ending.exit === 0;
  return ending.exit !== 0 && ending.stderr.includes(message);
}

async function firstConfirmed(
  run: Run,
  candidates: Invocation[],
  signal?: AbortSignal,
): Promise<Reproduction | undefined> {
  // Trying would only wait for the limit again.
  if (run.trace.status === 'limit') return undefined;
  for (const candidate of candidates) {
    if (await endsAlike(run, candidate, signal)) return { ...candidate, confirmed: true };
  }
  return undefined;
}

function failingStep(run: Run): Invocation[] {
  const index = run.trace.steps.findIndex((step) => step.failed);
  return run.trace.steps[index]?.stage === 'frontend' ? [] : oneStep(run, index);
}

/** The IR that a pass of LLVM's fails on, with a command that is confirmed to fail on it. */
export function reproduceOnIR(run: Run, signal?: AbortSignal): Promise<Reproduction | undefined> {
  return firstConfirmed(run, failingStep(run), signal);
}

/** The command for the whole run where there is one, and else for the part that matters. */
export async function reproduce(run: Run, signal?: AbortSignal): Promise<Reproduction | undefined> {
  const parts = run.trace.status === 'ok' ? lastStage(run) : failingStep(run);
  const candidates = [wholeRun(run), ...parts].filter((each) => each !== undefined);
  const confirmed = await firstConfirmed(run, candidates, signal);
  return confirmed ?? (candidates[0] && { ...candidates[0], confirmed: false });
}
