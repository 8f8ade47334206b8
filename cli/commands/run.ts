// `dxstep run FILE`: runs an offload test or a plain compute shader in the interpreter.

import {
  CommandError,
  execute,
  exitCode,
  findMiscompile,
  firstStep,
  formatLitResult,
  inputsOf,
  isOffloadTest,
  runOffloadTest,
  type ExecuteOptions,
  type Run,
} from '../../sdk/node.ts';
import { formatExecution, formatSearch } from '../execution.ts';
import { formatProblems } from '../format.ts';
import { UsageError, type Invocation, type Subcommand } from '../invocation.ts';
import { readSettings, settingsFlags } from '../settings.ts';

function chosenStep(run: Run, id: string | undefined): number {
  if (id === undefined) return run.trace.steps.length - 1;
  const step = id === 'first' ? firstStep(run) : run.indexOf(id);
  if (step === undefined) throw new UsageError(`the run has no step '${id}'`);
  return step;
}

function print(json: boolean, result: object, text: string): void {
  const withoutBytes = (key: string, value: unknown): unknown =>
    key === 'bytes' ? undefined : value;
  console.log(json ? JSON.stringify(result, withoutBytes, 2) : text.trimEnd());
}

async function runTest(invocation: Invocation, settings: ExecuteOptions): Promise<number> {
  const { engine, request, flags, json } = invocation;
  const step = flags.has('step')
    ? (run: Run): number => chosenStep(run, flags.get('step'))
    : undefined;
  const result = await runOffloadTest(engine, request, { ...settings, step });
  print(json, result, formatLitResult(result));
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
    console.log((await inputsOf(run)).trim());
    return exitCode.ok;
  }
  if (flags.has('find-miscompile')) {
    const search = await findMiscompile(run, settings);
    print(json, search, formatSearch(search));
    return search.culprit ? exitCode.error : exitCode[status];
  }
  const located = settings.thread !== undefined;
  const execution = await execute(run, chosenStep(run, flags.get('step')), {
    ...settings,
    located,
  });
  print(json, execution, formatExecution(execution));
  if (execution.status === 'limit') return exitCode.limit;
  const passed = execution.status === 'ok' && execution.results.every(({ mismatch }) => !mismatch);
  return passed ? exitCode.ok : exitCode.error;
}

const shaderFlags = ['inputs', 'thread', 'show-inputs', 'find-miscompile'];

const run: Subcommand = {
  summary: 'Run an offload-test-suite test, or a compute shader, without a GPU',
  flags: {
    'step=ID': "Run this step's IR, or with 'first' the first, and not the final DXIL",
    ...settingsFlags,
    'show-inputs': 'Print the inputs that would be used, as a file to edit',
    'thread=X,Y,Z': 'List the accesses of this thread',
    'find-miscompile': 'Run every step, and name the first whose results are wrong',
  },
  async run(invocation): Promise<number> {
    const { engine, request, flags } = invocation;
    const settings = await readSettings(invocation);
    const asTest =
      isOffloadTest(request.files[0]?.content ?? '') &&
      !shaderFlags.some((name) => flags.has(name));
    if (asTest) return runTest(invocation, settings);
    return runShader(await engine.compile(request), invocation, settings).catch(
      (error: unknown) => {
        // The interpreter refuses a shader or its inputs, and that is not wrong usage.
        if (!(error instanceof CommandError)) throw error;
        console.error(`dxstep: ${error.message}`);
        return exitCode[error.status];
      },
    );
  },
};

export default run;
