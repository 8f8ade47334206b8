// Follows one pixel, vertex or thread through a step's IR and through the source.

import type { LaneTrace, LineVisit } from '../../schema/debugging.ts';
import type { Execution } from '../../schema/execution.ts';
import { Recording } from '../core/recording.ts';
import { remember } from '../core/remember.ts';
import { sourceCall } from '../core/request.ts';
import type { Engine, Run } from '../core/run.ts';
import { executeText, type ExecuteOptions } from './execute.ts';

export interface Debugged extends Execution {
  trace: LaneTrace;
}

/** Clang's first IR with debug information, which the optimizer would thin out. */
async function describedIR(run: Run, engine: Engine, signal: AbortSignal): Promise<string> {
  const own = (run.request.args ?? []).filter(
    (arg) => !/^--(continue|after|passes|skip)=/.test(arg),
  );
  const { source, options } = sourceCall({ ...run.request, args: [...own, '-Zi', '--passes='] });
  const recording = new Recording();
  const result = await engine.attempt(
    'compile',
    { ...source, extended: run.extended },
    { ...options, signal, onEvent: (event) => event.type === 'defect' || recording.receive(event) },
  );
  recording.finish(result);
  return recording.trace.steps[0]?.failed === true || recording.trace.steps.length === 0
    ? ''
    : recording.history.text(0);
}

/** The source lines in the order in which they run. Without HLSL there are none. */
async function visitsOf(run: Run, options: ExecuteOptions): Promise<LaneTrace | undefined> {
  if (run.trace.options?.language !== 'hlsl') return undefined;
  const text = await remember(run, 'described IR', options.signal, (signal) =>
    describedIR(run, options.engine ?? run.engine, signal),
  );
  if (text === '') return undefined;
  const { status, trace } = await executeText(run, { 'step.ll': text }, options, 'variables');
  return trace && { ...trace, truncated: trace.truncated || status !== 'ok' };
}

/** For IR, and where Clang cannot give the variables. */
function bareVisits({ places, moments }: LaneTrace): LineVisit[] {
  return moments
    .flatMap(({ place }) => places[place]?.source ?? [])
    .filter((now, index, all) => now.line !== all[index - 1]?.line)
    .map(({ file, line }) => ({ file, line, function: '', variables: [] }));
}

/**
 * The `moments` are those of the step. The `visits` and their variables come from Clang's first IR, so they
 * are the same at every step. It rejects as `execute` does.
 */
export async function debug(run: Run, step: number, options: ExecuteOptions): Promise<Debugged> {
  const asked = { ...options, maxValues: 0 };
  const texts = await run.snapshot('step', step, true, options.signal);
  const execution = await executeText(run, texts, asked, 'instructions');
  const { trace = { places: [], moments: [], visits: [], truncated: false } } = execution;
  const source = await visitsOf(run, asked);
  const visits = source?.visits.length ? source.visits : bareVisits(trace);
  return {
    ...execution,
    trace: { ...trace, visits, truncated: trace.truncated || !!source?.truncated },
  };
}
