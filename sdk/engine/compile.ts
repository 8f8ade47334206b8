// From a request to a Run: stock LLVM first, and dxstep's extensions only if that fails or a repair is asked for.

import type { RequestOf } from '../../schema/commands.ts';
import type { DefectEvent } from '../../schema/defects.ts';
import { limits, tooLarge } from '../../wasm-bindings/limits.ts';
import { bytesOf } from '../../wasm-bindings/protocol.ts';
import { CommandError } from '../../wasm-bindings/runner.ts';
import type { Compiler } from '../core/compiler.ts';
import { Recording } from '../core/recording.ts';
import { sourceCall, type CompileRequest } from '../core/request.ts';
import type { CompileOptions, Engine, Run } from '../core/run.ts';
import { decodeFiles } from '../core/text.ts';
import type { Outcome } from '../core/trace.ts';
import { isOffloadTest, offloadRequest } from '../execute/index.ts';
import { recordingOfRequest } from '../link/digest.ts';
import { isLog } from '../log/index.ts';
import { annotateDiagnostics, placeDiagnostics } from '../tables/diagnostics.ts';
import { findUnused } from '../tables/unused.ts';
import { placeDefects, placeErrors } from '../validate/place.ts';
import { dxilOf, validate } from '../validate/validate.ts';
import { openContainer } from './container.ts';
import { adoptDefects, adoptRepairs, haveSameResult, warnOfFailedRepair } from './defects.ts';
import { openLog } from './log.ts';
import { runOutside } from './outside.ts';
import { RecordedRun } from './run.ts';
import { addSignatures } from './signatures.ts';

type Mode = Pick<RequestOf<'compile'>, 'extended' | 'located' | 'only' | 'quiet' | 'trial'>;

interface Attempt {
  run: Run;
  stockOnly: boolean;
  repair: boolean;
  /** For each of the Trace's defects, whether it was seen only in the source. */
  suspected: boolean[];
  trial: Recording['trial'];
  /** Why the options were refused, if they were. */
  refusal?: string;
}

async function attempt(
  engine: Engine,
  request: CompileRequest,
  mode: Mode,
  {
    signal,
    onStep,
    timeLimit,
    isTrial,
  }: CompileOptions & { timeLimit?: number; isTrial?: boolean } = {},
): Promise<Attempt> {
  const { source, options } = sourceCall(request);
  const recording = new Recording(onStep);
  const met: DefectEvent[] = [];
  let repair = false;
  const result = await engine.attempt(
    'compile',
    { ...source, ...mode },
    {
      ...options,
      timeLimit: timeLimit ?? options.timeLimit,
      signal,
      gather: true,
      onEvent: (event) => {
        if (event.type === 'options') repair = event.repair ?? false;
        if (event.type === 'defect') met.push(event);
        else recording.receive(event);
      },
      onOutput: (_, bytes) => recording.print(bytes),
    },
  );
  const refused = result.status === 'error' && !recording.hasBegun;
  recording.finish(result);

  const { files } = result;
  const isShown = !mode.located && !recording.trial && !isTrial;
  const made = isShown && dxilOf(recording.trace, files.get('container'));
  if (made) recording.trace.validation = (await validate(engine, made, signal)).validation;
  const { validation } = recording.trace;
  const isHashed = validation.valid && files.has('hashed.container');
  if (isHashed) validation.hash = 'right';
  const output = (name: string): Uint8Array | undefined =>
    files.get(isHashed ? `hashed.${name}` : name);
  const listing = files.get('listing');
  const fromDisk = [...files]
    .filter(([name]) => name.startsWith('disk:'))
    .map(([name, content]) => ({ name: name.slice('disk:'.length), content }));
  const includes = await decodeFiles(engine, fromDisk);
  // A run that was stopped may have read any of them.
  const read = result.read ?? [...request.files, ...includes].map(({ name }) => name);
  recording.trace.files = [...new Set([source.file, ...read])];
  const locate = async (signal: AbortSignal, only?: string[]): Promise<Run> =>
    (await attempt(engine, request, { extended: mode.extended, located: true, only }, { signal }))
      .run;
  const run = new RecordedRun(engine, request, {
    trace: recording.trace,
    history: recording.history,
    container: output('container'),
    listing: listing && new TextDecoder().decode(listing),
    declarations: files.get('declarations.json'),
    outputs: {
      header: output('header'),
      rootSignature: output('rootSignature'),
      hash: files.get('hash'),
    },
    includes,
    extended: mode.extended,
    ...(!mode.located && { locate }),
  });
  adoptDefects(
    run,
    met.map(({ defect }) => defect),
  );
  const suspected = run.trace.defects.map((_, index) => met[index]?.suspected ?? false);
  const { stockOnly, trial } = recording;
  return {
    run,
    stockOnly,
    repair,
    suspected,
    trial,
    refusal: refused ? result.message : undefined,
  };
}

async function tryQuietly(
  engine: Engine,
  request: CompileRequest,
  signal?: AbortSignal,
): Promise<Attempt> {
  const stock = await attempt(
    engine,
    request,
    { quiet: true, trial: true },
    { signal, isTrial: true },
  );
  // If Clang refused the source, there was nothing to print.
  const { options, steps } = stock.run.trace;
  if (options?.language !== 'hlsl' || steps.some(({ failed }) => !failed))
    stock.trial ??= { withoutEdit: false };
  return stock;
}

function outcomeOf({ trace: { status, failure, diagnostics } }: Run): Outcome {
  return { status, failure, diagnostics };
}

/** Whether two runs failed for the same reasons. */
function failAlike(a: Run, b: Run): boolean {
  const reasons = ({ trace }: Run): string =>
    JSON.stringify([
      trace.status,
      trace.failure,
      trace.diagnostics
        .filter(({ severity }) => severity === 'error')
        .map(({ message, line }) => [message, line]),
    ]);
  return reasons(a) === reasons(b);
}

function needsRepeat({ run, stockOnly }: Attempt): boolean {
  const { status, steps, options } = run.trace;
  // Extensions do not help with IR that cannot be read.
  const isUnread = options?.language !== 'hlsl' && steps.length === 0;
  return (status === 'error' || status === 'crash') && !stockOnly && !isUnread;
}

type Repeat = (mode: Mode, options: CompileOptions) => Promise<Attempt>;

/** Stock LLVM has finished. Its result stands, unless a repair is asked for and makes a difference. */
async function reviewStock(stock: Attempt, repeat: Repeat, options: CompileOptions): Promise<Run> {
  const { run, repair, suspected } = stock;
  const { trace } = run;
  const { signal, quiet } = options;
  if (!repair && (quiet || !suspected.includes(true))) return run;
  if (repair) options.onRestart?.();
  const { run: mended } = await (repair
    ? repeat({ quiet }, options)
    : repeat({ quiet: true }, { signal }));
  if (mended.trace.status !== 'ok') {
    if (repair) warnOfFailedRepair(run, mended);
    return run;
  }
  if (await haveSameResult(run, mended, signal)) {
    trace.defects = trace.defects.filter((_, index) => !suspected[index]);
    if (trace.defects.length === 0) return run;
  }
  if (!repair) return run;
  if (!quiet) await placeDefects(run, signal);
  adoptRepairs(mended, run);
  mended.trace.stock = outcomeOf(run);
  mended.trace.files = [...new Set([...trace.files, ...mended.trace.files])];
  return mended;
}

async function runCompiler(
  engine: Engine,
  request: CompileRequest,
  options: CompileOptions,
): Promise<Run> {
  const { quiet } = options;

  /** Stock LLVM, and then the extensions if they make a difference. */
  const choose = async (trial: boolean): Promise<Attempt> => {
    const started = performance.now();
    const stock = await (trial && !quiet && options.expectExtensions
      ? tryQuietly(engine, request, options.signal)
      : attempt(engine, request, { quiet, trial }, options));
    const repeat: Repeat = (mode, given) => {
      const spent = Math.floor((performance.now() - started) / 1000);
      const timeLimit = (request.timeLimit ?? limits.seconds) - spent;
      return attempt(engine, request, { ...mode, extended: true }, { ...given, timeLimit });
    };
    if (stock.run.trace.status === 'ok' && !stock.trial) {
      return { ...stock, run: await reviewStock(stock, repeat, options) };
    }
    if (!needsRepeat(stock)) return stock;
    options.onRestart?.();
    const withoutEdit = stock.trial?.withoutEdit;
    let extended = await repeat({ quiet, trial: withoutEdit }, options);
    // A mistake in the source is no business of the extensions.
    const isAlike = failAlike(stock.run, extended.run);
    // An edit goes on in the kind of run that it was made in.
    if (withoutEdit && !isAlike) extended = await repeat({ quiet }, options);
    extended.run.trace.stock = outcomeOf(stock.run);
    const chosen = isAlike ? stock : extended;
    // It takes the files of both attempts to get this result again.
    chosen.run.trace.files = [...new Set([...stock.run.trace.files, ...extended.run.trace.files])];
    return chosen;
  };

  const skipsTrial = options.expectExtensions === false;
  let chosen = await choose(!skipsTrial);
  // A wrong guess must not show in the Trace.
  const { status, stock } = chosen.run.trace;
  if (skipsTrial && (status === 'limit' || (stock && stock.status !== 'ok'))) {
    options.onRestart?.();
    chosen = await choose(true);
  }
  if (chosen.trial) {
    options.onRestart?.();
    chosen = await choose(false);
  }
  if (chosen.refusal !== undefined) throw new CommandError('error', chosen.refusal);
  return chosen.run;
}

async function refuseTooLarge(engine: Engine, request: CompileRequest): Promise<Run> {
  const recording = new Recording();
  recording.finish({ status: 'limit', message: tooLarge('the files') });
  recording.trace.llvm = (await engine.info()).llvm;
  return new RecordedRun(engine, request, recording);
}

export async function compile(
  engine: Engine,
  encoded: CompileRequest,
  options: CompileOptions,
  compiler?: Compiler,
): Promise<Run> {
  const files = await decodeFiles(engine, encoded.files);
  const given = files.every((file, i) => file === encoded.files[i])
    ? encoded
    : { ...encoded, files };
  const { signal, quiet, lines } = options;
  const contents = given.files.map(({ content }) => bytesOf(content));
  const [main] = contents;
  if (!main) throw new CommandError('error', 'there is no file to compile');
  if (contents.reduce((sum, { length }) => sum + length, 0) > limits.inputBytes) {
    return refuseTooLarge(engine, given);
  }
  if (String.fromCharCode(...main.subarray(0, 4)) === 'DXBC') {
    return openContainer(engine, given, signal);
  }
  if (isLog(main)) return openLog(engine, given, signal);

  const request = isOffloadTest(main) ? offloadRequest(given) : given;
  const outside = compiler ?? recordingOfRequest(encoded);
  if (outside) return runOutside(engine, request, outside, options);
  const run = await runCompiler(engine, request, options);
  if (quiet) return run;

  const { trace } = run;
  const last = trace.steps.length - 1;
  // Whatever exceeded a limit once would do so again in the analyses.
  if (trace.status !== 'limit') {
    await placeDiagnostics(run, signal);
    Object.assign(trace, await run.tables(last, signal, { lines }));
    await addSignatures(run, signal);
    trace.unused = await findUnused(run, signal);
    annotateDiagnostics(trace);
    if (lines !== false) await placeErrors(run, signal);
  }
  signal?.throwIfAborted();
  return run;
}
