// The evidence of a miscompile: the pass, the inputs, both values, and an offload test that fails on it.

import { unlessFailed } from '../core/refusal.ts';
import type { Run } from '../core/run.ts';
import { wrongDefect } from '../core/verdict.ts';
import { firstStep, inputsOf, shaderCall, type RunSettings } from '../execute/execute.ts';
import { lookForMiscompile, mayCompute } from '../execute/look.ts';
import { compareSteps, type Difference } from '../execute/miscompile.ts';
import { runOffloadTest } from '../execute/test.ts';
import { toText } from '../lit/folder.ts';
import { mergedRequests } from '../reduce/merge.ts';
import { driverArgs, type TextFile } from './invocations.ts';
import { quoteForLit } from './test.ts';

export interface Miscompile {
  culprit: Difference;
  /** The right value is from a run with `--repair`, because this one is wrong from its first IR on. */
  againstRepair: boolean;
  inputs: string;
  /** A test for LLVM's offload-test-suite. It has been run, and fails on this result. */
  test?: TextFile;
}

export interface MiscompileOptions extends RunSettings {
  /** What `findMiscompile` found with these settings. Without it there is a quicker look. */
  culprit?: Difference;
}

type Moment = [run: Run, step: number];

const endOf = (run: Run): Moment => [run, run.trace.steps.length - 1];

async function offloadTest(
  run: Run,
  [right, step]: Moment,
  settings: RunSettings,
): Promise<TextFile | undefined> {
  const { engine, trace } = run;
  const { signal } = settings;
  const [{ files: [source] = [] } = run.request] = await mergedRequests(run, signal);
  if (trace.options?.language !== 'hlsl' || !source) return undefined;
  const { request, files } = await shaderCall(right, settings);
  const pipeline = await engine.call('expectResults', request, {
    files: { ...files, 'step.ll': right.ir(step) },
    signal,
  });
  const args = driverArgs(run).filter(
    (arg, at, all) => !/^[-/]I/.test(arg) && !/^[-/]I$/.test(all[at - 1] ?? ''),
  );
  const content = [
    '# RUN: split-file %s %t',
    `# RUN: %dxc_target ${args.map(quoteForLit).join(' ')} -Fo %t.o %t/source.hlsl`,
    '# RUN: %offloader %t/pipeline.yaml %t.o',
    // The source may have RUN lines of its own.
    '# END.',
    '',
    '#--- source.hlsl',
    toText(source.content).replaceAll('\r\n', '\n').trim(),
    '//--- pipeline.yaml',
    pipeline.trim(),
    '#--- end\n',
  ].join('\n');
  const test = { name: 'miscompile.test', content };
  const { timeLimit } = run.request;
  const tried = await runOffloadTest(engine, { files: [test], timeLimit }, settings);
  // It must fail on a value, and not because it is no test.
  const isWrong =
    tried.lines.at(-1)?.status === 'fail' &&
    tried.lines.slice(0, -1).every((line) => line.status === 'pass');
  return isWrong ? test : undefined;
}

/** No pass is to blame for what Clang's first IR already has, so the repaired run tells what is right. */
async function againstRepair(
  run: Run,
  settings: RunSettings,
): Promise<[Difference, Moment] | undefined> {
  const defect = wrongDefect(run.trace);
  if (!defect) return undefined;
  const { signal } = settings;
  const args = [...(run.request.args ?? []).filter((arg) => arg !== '--stock'), '--repair'];
  const repaired = await run.engine.compile({ ...run.request, args }, { lines: false, signal });
  if (repaired.trace.status !== 'ok') return undefined;
  const found = await compareSteps(endOf(repaired), endOf(run), settings);
  if (found?.cause !== 'wrong') return undefined;
  const step = run.indexOf(defect.step ?? defect.pass ?? '') ?? firstStep(run);
  return [{ ...found, step, pass: run.trace.steps[step]?.pass ?? 'input' }, endOf(repaired)];
}

export async function miscompileOf(
  run: Run,
  { culprit: known, ...options }: MiscompileOptions,
): Promise<Miscompile | undefined> {
  if (run.trace.status !== 'ok' || !mayCompute(run)) return undefined;
  const inputs = options.inputs ?? (await unlessFailed(inputsOf(run, options.signal)));
  if (inputs === undefined) return undefined;
  const settings = { ...options, inputs };
  const inPass = known ?? (await lookForMiscompile(run, settings));
  const [culprit, right] = inPass
    ? [inPass, [run, firstStep(run)] satisfies Moment]
    : ((await unlessFailed(againstRepair(run, settings))) ?? []);
  if (!culprit || !right) return undefined;
  const test = await unlessFailed(offloadTest(run, right, settings));
  return { culprit, againstRepair: !inPass, inputs, ...(test && { test }) };
}
