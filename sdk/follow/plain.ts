// The plain form of a step's IR (native/inspect/plain/), and one source line's instructions at each milestone.

import type { Edit } from '../../schema/edits.ts';
import type { SourcePlace } from '../../schema/places.ts';
import type { PlainForm } from '../../schema/plain.ts';
import { milestonesOf, type Milestone } from '../core/milestones.ts';
import { remember } from '../core/remember.ts';
import type { Run } from '../core/run.ts';
import { hasIR, lastChange } from '../tables/inspect.ts';
import { sourceMap } from './lines.ts';

export interface PlainIR extends PlainForm {
  /** Why there is no plain form, if `text` is the exact text instead. */
  fallback?: string;
}

function exactForm(text: string, fallback?: string): PlainIR {
  const lines = text.split('\n').slice(0, -1);
  return { text, exactLines: lines.map((_, index) => index + 1), functions: [], fallback };
}

export async function plainIR(run: Run, step: number, signal?: AbortSignal): Promise<PlainIR> {
  const made = lastChange(run, step);
  return remember(run, `plain ${made}`, signal, async (shared) => {
    const text = run.ir(made);
    if (text === '') return exactForm(text);
    if (!hasIR(run, made)) return exactForm(text, 'it is not IR');
    const { bindings, cbuffers, heap = [] } = run.trace;
    const named = [...cbuffers, ...heap.flatMap(({ cbuffer }) => cbuffer ?? [])];
    const result = await run.engine.attempt(
      'plain',
      { bindings, cbuffers: named.map((cbuffer) => ({ ...cbuffer, loads: [] })) },
      { files: { 'step.ll': text }, signal: shared },
    );
    return result.status === 'ok' ? result.value : exactForm(text, result.message);
  });
}

/** What makes the plain form of one step from that of an earlier one. */
export async function plainEdits(
  run: Run,
  [before, after]: [number, number],
  signal?: AbortSignal,
): Promise<Edit[]> {
  const linesOf = async (step: number): Promise<string[]> =>
    (await plainIR(run, step, signal)).text.split('\n').slice(0, -1);
  const [old, now] = [await linesOf(before), await linesOf(after)];
  if (old.length === now.length && old.every((line, index) => line === now[index])) return [];
  return (await run.engine.call('diffEach', { pairs: [[old, now]] }, { signal }))[0] ?? [];
}

/** Whether two steps differ only in what the plain form leaves out. */
export async function hidesChange(
  run: Run,
  [before, after]: [number, number],
  signal?: AbortSignal,
): Promise<boolean> {
  if (run.ir(before) === run.ir(after)) return false;
  return (await plainEdits(run, [before, after], signal)).length === 0;
}

export interface LineAtMilestone {
  milestone: Milestone;
  /** In the order of the exact text. `plain` is absent for what the plain form leaves out. */
  instructions: { irLine: number; exact: string; plain?: string }[];
}

/** The instructions that a source line has after each milestone. */
export async function followLine(
  run: Run,
  { file, line }: SourcePlace,
  signal?: AbortSignal,
): Promise<LineAtMilestone[]> {
  const found: LineAtMilestone[] = [];
  for (const milestone of milestonesOf(run.trace.steps)) {
    const { text, exactLines, fallback } = await plainIR(run, milestone.last, signal);
    const links = fallback ? [] : await sourceMap(run, milestone.last, signal);
    const exact = run.ir(milestone.last).split('\n');
    const plain = new Map(text.split('\n').map((one, index) => [exactLines[index], one.trim()]));
    const instructions = links
      .filter((link) => link.file === file && link.line === line)
      .map(({ irLine }) => ({
        irLine,
        exact: exact[irLine - 1]?.trim() ?? '',
        plain: plain.get(irLine),
      }));
    found.push({ milestone, instructions });
  }
  return found;
}
