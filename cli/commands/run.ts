// `dxstep run FILE`: runs an offload test or a plain shader in the interpreter.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  debug,
  execute,
  exitCode,
  findMiscompile,
  formatLitResult,
  inputsOf,
  isOffloadTest,
  runOffloadTest,
  type ExecuteOptions,
  type Run,
} from '../../sdk/node.ts';
import { formatDebugged, formatExecution, formatSearch, printResult } from '../execution.ts';
import { formatProblems } from '../format.ts';
import { UsageError, type Invocation, type Subcommand } from '../invocation.ts';
import { chosenStep, orRefusal, readSettings, sceneFlags, settingsFlags } from '../settings.ts';

async function runTest(invocation: Invocation, settings: ExecuteOptions): Promise<number> {
  const { engine, request, flags, json } = invocation;
  const step = flags.has('step')
    ? (run: Run): number => chosenStep(run, flags.get('step'))
    : undefined;
  const folder = flags.get('golden');
  const golden = (path: string): Promise<Uint8Array | undefined> =>
    readFile(join(folder ?? '', path)).catch(() => undefined);
  const result = await runOffloadTest(engine, request, {
    ...settings,
    step,
    ...(folder && { golden }),
  });
  printResult(json, result, formatLitResult(result));
  if (result.ok) return exitCode.ok;
  return result.crashed || result.verdict === 'limit' ? exitCode.crash : exitCode.error;
}

async function runShader(
  run: Run,
  { flags, json }: Invocation,
  settings: ExecuteOptions,
): Promise<number> {
  const { status, steps } = run.trace;
  if (status !== 'ok') process.stderr.write(formatProblems(run.trace));
  // The steps before a failure can still be run.
  const wantsEarlierSteps = flags.has('step') || flags.has('find-miscompile');
  if (status !== 'ok' && !(wantsEarlierSteps && steps.length > 1)) return exitCode[status];

  if (flags.has('show-inputs')) {
    console.log((await inputsOf(run, undefined, settings)).trim());
    return exitCode.ok;
  }
  if (flags.has('find-miscompile')) {
    const search = await findMiscompile(run, settings);
    printResult(json, search, formatSearch(search));
    return search.culprit ? exitCode.error : exitCode[status];
  }
  const step = chosenStep(run, flags.get('step'));
  const located = (settings.thread ?? settings.pixel ?? settings.vertex) !== undefined;
  if (flags.has('debug') && !located)
    throw new UsageError('--debug needs --thread, --pixel or --vertex');
  const debugged = flags.has('debug') ? await debug(run, step, settings) : undefined;
  const execution = debugged ?? (await execute(run, step, { ...settings, located }));
  printResult(
    json,
    execution,
    debugged ? formatDebugged(debugged, run.ir(step)) : formatExecution(execution),
  );
  if (execution.status === 'limit') return exitCode.limit;
  const passed = execution.status === 'ok' && execution.results.every(({ mismatch }) => !mismatch);
  return passed ? exitCode.ok : exitCode.error;
}

const shaderFlags = [
  'inputs',
  'thread',
  'pixel',
  'vertex',
  'debug',
  'show-inputs',
  'find-miscompile',
];

const run: Subcommand = {
  summary: 'Run an offload-test-suite test, or a shader, without a GPU',
  flags: {
    'step=ID': "Run this step's IR, or with 'first' the first, and not the final DXIL",
    ...settingsFlags,
    ...sceneFlags,
    'golden=DIR': "Where a test's golden images are",
    'show-inputs': 'Print the inputs that would be used, as a file to edit',
    'thread=X,Y,Z': 'List the accesses of this thread',
    'pixel=X,Y': 'The same for this pixel',
    'vertex=N': 'The same for this vertex',
    debug: 'Also list its variables by source line, and its instructions with their values',
    'find-miscompile': 'Run every step, and name the first whose results are wrong',
  },
  async run(invocation): Promise<number> {
    const { engine, request, flags } = invocation;
    const settings = await readSettings(invocation);
    const asTest =
      isOffloadTest(request.files[0]?.content ?? '') &&
      !shaderFlags.some((name) => flags.has(name));
    if (asTest) return runTest(invocation, settings);
    return orRefusal(runShader(await engine.compile(request), invocation, settings));
  },
};

export default run;
