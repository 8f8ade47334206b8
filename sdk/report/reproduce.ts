// Finds the command that repeats a run with stock LLVM, by trying candidates in the engine's own tools.

import type { Run } from '../core/run.ts';
import type { Outcome } from '../core/trace.ts';
import { toText } from '../lit/folder.ts';
import { runCommand } from '../lit/index.ts';
import { changedPart } from './changed.ts';
import { oneStep, wholeRun, wordsOf, type Candidate, type Invocation } from './invocations.ts';
import { codeSpan } from './markdown.ts';

export interface Reproduction extends Invocation {
  /** A sentence in Markdown, if it repeats only a part of the run. */
  part?: string;
  /** The command was run, and ended as the run did: with its message or, in a changed pipeline, its output. */
  confirmed: boolean;
}

/** The first line of the crash or, failing that, of the first error. */
export function keyMessage({ failure, diagnostics }: Outcome): string | undefined {
  const error = diagnostics.find(({ severity }) => severity === 'error');
  return (failure ?? error)?.message.trim().split('\n')[0];
}

function runTool(
  run: Run,
  invocation: Invocation,
  signal?: AbortSignal,
): ReturnType<typeof runCommand> {
  const call = {
    timeLimit: run.request.timeLimit,
    files: invocation.files,
    args: ['--no-upgrade'],
  };
  return runCommand(run.engine, call, wordsOf(invocation), signal);
}

/** Read and printed again, two texts of one module have the same comments too. */
async function reprint(
  run: Run,
  content: string,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const files = [{ name: 'module.ll', content }];
  const ending = await runTool(
    run,
    { tool: 'opt', args: ['-S', '-disable-verify'], files },
    signal,
  );
  return ending?.exit === 0 ? toText(ending.stdout) : undefined;
}

async function endsAlike(run: Run, candidate: Candidate, signal?: AbortSignal): Promise<boolean> {
  const ending = await runTool(run, candidate, signal);
  if (!ending) return false;
  const message = keyMessage(run.trace)?.replace(/^LLVM ERROR: /, '');
  if (message !== undefined) return ending.exit !== 0 && ending.stderr.includes(message);
  const { gives } = candidate;
  if (ending.exit !== 0 || gives === undefined) return ending.exit === 0;
  const made = await reprint(run, toText(ending.stdout), signal);
  return made !== undefined && made === (await reprint(run, run.ir(gives), signal));
}

function offer({ tool, args, files, part }: Candidate, confirmed: boolean): Reproduction {
  return { tool, args, files, ...(part && { part }), confirmed };
}

async function firstConfirmed(
  run: Run,
  candidates: Candidate[],
  signal?: AbortSignal,
): Promise<Reproduction | undefined> {
  // Trying would only wait for the limit again.
  if (run.trace.status === 'limit') return undefined;
  for (const candidate of candidates) {
    if (await endsAlike(run, candidate, signal)) return offer(candidate, true);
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
  const { status } = run.trace;
  const whole = wholeRun(run);
  const parts = status === 'ok' ? await changedPart(run) : failingStep(run);
  const candidates = [whole, ...parts].filter((each) => each !== undefined);
  const confirmed = await firstConfirmed(run, candidates, signal);
  // A command that was tried and failed is worth giving only if it is the very one that the options spell.
  const guess = status === 'limit' ? candidates[0] : whole;
  return confirmed ?? (guess && offer(guess, false));
}

/** The IR before a step that went wrong, with a command that is confirmed to give the IR after it. */
export function reproduceStep(
  run: Run,
  step: number,
  signal?: AbortSignal,
): Promise<Reproduction | undefined> {
  const part = `This shows ${codeSpan(run.trace.steps[step]?.pass ?? '')} alone:`;
  const candidates = oneStep(run, step).map((each) => ({ ...each, gives: step, part }));
  return firstConfirmed(run, candidates, signal);
}
