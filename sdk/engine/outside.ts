// The run of an outside compiler, or of a recording of one.

import { emptyTrace } from '../core/recording.ts';
import { resolveRequest, type Compiler } from '../core/compiler.ts';
import type { Capture, CapturedStep, OutsideRecording } from '../core/outside.ts';
import type { CompileRequest } from '../core/request.ts';
import type { CompileOptions, Engine, Run } from '../core/run.ts';
import { decodeFiles } from '../core/text.ts';
import type { Trace } from '../core/trace.ts';
import { idWithUnit, replay } from '../log/index.ts';
import { placeErrors } from '../validate/place.ts';
import { validate } from '../validate/validate.ts';
import { LogRun } from './log.ts';
import type { RunParts } from './run.ts';
import { addSignatures } from './signatures.ts';

/** As in the built-in compiler, whose back end takes the whole module through each pass. */
function idOf(step: CapturedStep): string {
  return step.stage === 'backend' ? step.pass : idWithUnit(step);
}

async function open(
  engine: Engine,
  request: CompileRequest,
  capture: Capture,
  locate: RunParts['locate'],
  signal?: AbortSignal,
): Promise<Run> {
  const { options, read, fromDisk } = await resolveRequest(engine, request, signal);
  const { compiler, status, failure, diagnostics, container } = capture;
  // The others would be compiled by the built-in LLVM, and pass for that compiler's.
  if (compiler.recorded)
    options.entryPoints = options.entryPoints.filter(({ name }) => name === options.entry);

  const { steps, history } = await replay(engine, capture, idOf, signal);
  const trace: Trace = {
    ...emptyTrace(),
    llvm: (await engine.info()).llvm,
    compiler,
    status,
    failure,
    diagnostics,
    options,
    files: [...new Set([options.file, ...read])],
    steps,
    output: history.text(steps.length - 1),
  };
  const includes = await decodeFiles(engine, fromDisk);
  return new LogRun(engine, request, { trace, history, container, includes, locate });
}

export async function runOutside(
  engine: Engine,
  request: CompileRequest,
  from: Compiler | OutsideRecording,
  { signal, quiet, lines, onStep }: CompileOptions,
): Promise<Run> {
  let run: Run;
  if ('capture' in from) {
    const capture = await from.capture(engine, request, { signal });
    const locate = async (shared: AbortSignal): Promise<Run> => {
      const twin = await from.capture(engine, request, { signal: shared, located: true });
      return open(engine, request, twin, undefined, shared);
    };
    // Only Clang's dumps have source lines that can be trusted.
    const hasLines = capture.compiler.kind === 'clang' && capture.steps[0]?.stage === 'frontend';
    run = await open(engine, request, capture, hasLines ? locate : undefined, signal);
  } else {
    const compiler = { ...from.compiler, recorded: true };
    run = await open(engine, request, { ...from, compiler }, undefined, signal);
  }

  const { trace, container } = run;
  for (const step of trace.steps) onStep?.(step);
  if (container) trace.validation = (await validate(engine, { container }, signal)).validation;
  if (quiet) return run;
  Object.assign(trace, await run.tables(trace.steps.length - 1, signal, { lines }));
  await addSignatures(run, signal);
  if (lines !== false) await placeErrors(run, signal);
  return run;
}
