// For a run that succeeds with a changed pipeline: commands for the part of it that the change bears on.

import { passesLeftOut } from '../core/changes.ts';
import type { Run } from '../core/run.ts';
import { irBefore, level, startOfStage, type Candidate } from './invocations.ts';
import { codeSpan } from './markdown.ts';

function nameOf(run: Run, index: number): string {
  return codeSpan(run.trace.steps[index]?.pass ?? '');
}

/** From here on the passes write the output. Its bytes differ from tool to tool, and opt has no option for some. */
function startOfOutput({ trace: { steps } }: Run): number {
  const embedding = steps.findIndex(({ pass }) => pass === 'dxil-embed');
  return embedding < 0 ? steps.length : embedding;
}

/** The back end's passes by name. */
function backendList(run: Run, from: number): Candidate {
  const steps = run.trace.steps.slice(0, startOfOutput(run));
  const to = steps.findLastIndex(
    ({ pass, origin }) => origin === 'llvm' && !pass.endsWith('-printer'),
  );
  const passes =
    to > from ? `the passes from ${nameOf(run, from)} to ${nameOf(run, to)}` : nameOf(run, from);
  return {
    tool: 'opt',
    args: ['-S', ...steps.slice(from, to + 1).map(({ pass }) => `-${pass}`)],
    files: irBefore(run, from),
    gives: to,
    part: `This runs ${passes}, on the IR as it was at that point:`,
  };
}

/** `next` is the first step of the back end that comes after the change. */
function backendFrom(run: Run, next: number): Candidate[] {
  const { steps } = run.trace;
  const start = startOfStage(steps, next);
  // The passes after this one need what it leaves in an analysis.
  const translation = steps.findIndex(({ pass }) => pass === 'dxil-translate-metadata');
  const starts = new Set([start, Math.max(start, Math.min(translation, next)), next]);
  const end = startOfOutput(run);
  return next > end
    ? []
    : [...starts].filter((from) => from < end).map((from) => backendList(run, from));
}

function optimizerFrom(run: Run, from: number, passes: string): Candidate {
  const gives = run.trace.steps.findLastIndex(({ stage }) => stage === 'optimizer');
  const part = 'This runs the optimizer, on the IR that it was given:';
  return {
    tool: 'opt',
    args: ['-S', `-passes=${passes}`],
    files: irBefore(run, from),
    gives,
    part,
  };
}

/** The step after the last of the back end's passes that is turned off; -1 if none of them is. */
async function afterSkipped(run: Run): Promise<number> {
  const skipped = passesLeftOut(run);
  if (skipped.length === 0) return -1;
  const { backend } = await run.engine.info();
  const last = backend.findLastIndex((pass) => skipped.includes(pass));
  const later = last < 0 ? [] : backend.slice(last + 1);
  return run.trace.steps.findIndex(
    ({ stage, pass }) => stage === 'backend' && later.includes(pass),
  );
}

/** None, if no tool of LLVM's can start where the change is, as in the middle of the optimizer. */
export async function changedPart(run: Run): Promise<Candidate[]> {
  const { steps, options } = run.trace;
  const last = steps.findLastIndex(({ origin }) => origin === 'llvm');
  const stage = steps[last]?.stage;
  if (stage !== 'backend' && stage !== 'optimizer') return [];

  const edit = run.indexOf('dxstep-edit');
  const next = Math.max(edit === undefined ? -1 : edit + 1, await afterSkipped(run));
  if (steps[next]?.stage === 'backend') return backendFrom(run, next);
  const listed = options?.passes ?? undefined;
  if (steps[next]?.stage === 'optimizer') {
    return [optimizerFrom(run, next, listed ?? `default<${level(run).slice(1)}>`)];
  }
  if (listed === undefined) return [];
  const start = startOfStage(steps, last);
  return stage === 'backend' ? [backendList(run, start)] : [optimizerFrom(run, start, listed)];
}
